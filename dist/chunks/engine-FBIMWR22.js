import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{changeGraph,diffContext}from"./chunk-MIVW6YHI.js";import"./chunk-FUGCVQUN.js";import"./chunk-TM6KBUYQ.js";import"./chunk-FOIDX2QY.js";import"./chunk-KH2UMBNH.js";import"./chunk-QZHJCKBD.js";export{changeGraph,diffContext};
