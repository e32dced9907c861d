import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings,reviewFor}from"./chunk-3P2X7IAJ.js";import"./chunk-LQHLMZXV.js";import"./chunk-5KUH5XGK.js";import"./chunk-3OAGAFOR.js";import"./chunk-FOMLXHQN.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings,reviewFor};
