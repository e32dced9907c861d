import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings,reviewFor}from"./chunk-YVHIHUVX.js";import"./chunk-LQHLMZXV.js";import"./chunk-44RZFPTR.js";import"./chunk-U2BF5POU.js";import"./chunk-FOMLXHQN.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings,reviewFor};
