import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings,reviewFor}from"./chunk-BAGOEH4N.js";import"./chunk-LQHLMZXV.js";import"./chunk-3OH5BMIT.js";import"./chunk-272ZAPGR.js";import"./chunk-K4LU73UU.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings,reviewFor};
