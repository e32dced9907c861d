import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-LAKLF2UX.js";import"./chunk-DT7IEEYU.js";import"./chunk-YLQPSIIH.js";import"./chunk-OKO356JH.js";import"./chunk-NDQV3CQG.js";import"./chunk-K4LU73UU.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
