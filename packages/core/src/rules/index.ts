export { type Amounts, checkAmounts } from './economy/amounts.js';
export { type Balance, balanceOf } from './economy/balance.js';
export { grantIncome } from './economy/income.js';
export { economy } from './economy/plugin.js';
export { defineResource, type Resource, type ResourceOptions, Resources } from './economy/resource.js';
export { type Receipt, receiptField, refund, shortfall, spend } from './economy/spending.js';
export { lifeLeft, Lifespan, lifespans, setLifespan } from './lifespans/lifespan.js';
export { rules } from './plugin.js';
export { State } from './states.js';
