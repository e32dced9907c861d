import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings,reviewFor}from"./chunk-OOV664OS.js";import"./chunk-LQHLMZXV.js";import"./chunk-6J2W26NK.js";import"./chunk-NDQV3CQG.js";import"./chunk-K4LU73UU.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings,reviewFor};
