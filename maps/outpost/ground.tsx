<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="7" columns="7">
 <image source="ground.png" width="112" height="16"/>
 <tile id="1">
  <properties>
   <property name="terrain" value="water"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="mud"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="trees"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="blocked" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="height" type="float" value="2"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="ground"/>
  </properties>
 </tile>
</tileset>
