import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{githubForge}from"./chunk-LYRXLRGE.js";import"./chunk-X4Q4GNVX.js";import"./chunk-OKO356JH.js";import"./chunk-U2BF5POU.js";import"./chunk-FOMLXHQN.js";import"./chunk-QZHJCKBD.js";export{githubForge};
