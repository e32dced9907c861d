import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-7QK3V5QQ.js";import"./chunk-O4IMMPJD.js";import"./chunk-KYAXT2XF.js";import"./chunk-OKO356JH.js";import"./chunk-272ZAPGR.js";import"./chunk-K4LU73UU.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
