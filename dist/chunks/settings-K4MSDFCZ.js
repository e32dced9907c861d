import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings,reviewFor}from"./chunk-M6K6LWLS.js";import"./chunk-LQHLMZXV.js";import"./chunk-PZDPTM5I.js";import"./chunk-TVWZP2LD.js";import"./chunk-I4LPAO6E.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings,reviewFor};
