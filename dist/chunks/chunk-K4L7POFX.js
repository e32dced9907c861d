import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{suggestionBlock}from"./chunk-PORUMYT5.js";import{markerOf}from"./chunk-3TTDNCBO.js";import{COMMENT_LIMIT}from"./chunk-3ALZXG7W.js";import{headLink,permalink}from"./chunk-DAOOFL2P.js";import{inertBlock,inertName,inertSpan}from"./chunk-FZ4FRHNY.js";import{clip,plural}from"./chunk-OKO356JH.js";import{isNotebook}from"./chunk-7P5U5X5J.js";var FENCED=/^ {0,3}(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)\n {0,3}\1 *$/gm,TOKEN=/(?:`[^`\n]+`|\S)+/g,IN_PUNCTUATION=/^([("]*)(.+?)([)",.;:?!]*)$/s,WORD=/^[\p{L}\p{M}\p{N}，。、]+(?:['’-][\p{L}\p{M}\p{N}]+)*$/u,REFERENCE=/-\d|(?<![a-z\d])[a-f\d]{7,}(?![a-z\d])/i;function inertLine(text){return(text.match(TOKEN)??[]).map(inertToken).join(" ")}function inertToken(token){let[,before="",core=token,after=""]=IN_PUNCTUATION.exec(token)??[];if(WORD.test(core)&&!REFERENCE.test(core))return token;let closing=core.
includes("(")&&!core.endsWith("`")?/^\)*/.exec(after)?.[0]??"":"";return before+inertSpan(core.replace(/^`([^`]+)`$/,"$1")+closing)+after.slice(closing.length)}function inertQuote(markdown){return markdown.replace(/\r\n?|[\u0085\u2028\u2029]/g,`
`).split(FENCED).flatMap((part,index)=>index%3===0?part.split(/\n\s*\n|\n(?= *(?:[-*]|\d+\.) )/).map(inertLine):index%3===2?[inertBlock(part,"")]:[]).filter(Boolean).join(`

`).replace(/^/gm,"> ")}var LONGEST_TITLE=200,LONGEST_TEXT=4e3,LONGEST_ERROR=500,MOST_INLINE=50,FRAME_SIZE=8e3,MOST_COVERED=1500;function composeReview(review,remarks,commits,commandId,{since,fixed,open=0,...progress}){let covered=review.status==="done"?progress.covered?.slice(0,MOST_COVERED):void 0,comments=[],blocks=[],fingerprints=[],room=COMMENT_LIMIT.most-FRAME_SIZE-`${covered}${fixed}`.length;for(let{comment,place,suggestionLabel,fingerprints:own}of remarks){if(place&&comments.length<MOST_INLINE){let{suggestion,side}=comment,
fix=suggestion&&side==="head"&&suggestionBlock(suggestion,place.code.join(`
`),suggestionLabel),caption=suggestionLabel?"":`Suggested for ${linesOf(place.anchor)}:

`;comments.push({anchor:place.anchor,body:renderComment(comment)+(fix?`

${caption}${fix}`:"")})}else{let block=renderComment(comment,linkTo(comment,commits)),size=`${block}

 ${own.join(" ")}`.length;if(size>room)continue;room-=size,blocks.push(block)}fingerprints.push(...own)}let[repeated,cut]=[review.comments.length-remarks.length,remarks.length-comments.length-blocks.length],notes=[repeated>0&&`${plural(repeated,"finding")} already posted.`,fixed.length>0&&`${plural(fixed.length,"earlier finding")} fixed.`,open>0&&`${plural(open,"earlier finding")} still open.`,review.refuted&&`${plural(review.refuted,"finding")} refuted on a second look.`,review.dropped>0&&`${plural(
review.dropped,"finding")} dropped for citing code that the model was not shown.`,cut>0&&`${plural(cut,"finding")} left out to fit the size limit.`,`Written by ${inertName(review.model)}, which can be wrong. ${describeUsage(review)}.`],scope=since?`, of what is new since ${headLink({...commits,head:since})}`:"",parts=[`${`**diffhalo review** at ${headLink(commits)}${scope}`}: ${verdict(review,remarks.length,open)}`,...blocks,notes.filter(Boolean).join(" ")];return{body:`${markerOf({head:commits.
head,status:review.status,commandId,fingerprints,covered,fixed})}
${parts.join(`

`)}`,comments}}function describeUsage({usage:{requests,inputTokens,outputTokens,estimated}}){let tokens=`${plural(inputTokens,"input token")}, ${plural(outputTokens,"output token")}`;return`${plural(requests,"request")}, ${tokens}${estimated?" (estimated)":""}`}function verdict({status,error,comments,dropped,usage},fresh,open){let cause=inertSpan(clip(error??"no reason was given",LONGEST_ERROR)),count=plural(fresh,fresh<comments.length||open>0?"new finding":"finding");return status==="failed"?`*\
*Review failed**: ${cause}`:status==="partial"?`**Review incomplete**: ${cause}${fresh>0?`. ${count} in the part that was read.`:""}`:fresh>0?`${count}.`:comments.length+open>0?"nothing new.":usage.requests===0?"no code to review.":dropped>0?"nothing usable.":"no findings."}function renderComment({severity,title,body,evidence=""},link){let heading=`**${inertLine(severity)}**${link?` at ${link}`:""}: ${inertLine(clip(title,LONGEST_TITLE))}`,quote=text=>inertQuote(clip(text,LONGEST_TEXT));return[heading,
body.trim()&&quote(body),evidence.trim()&&`Evidence:

${quote(evidence)}`].filter(Boolean).join(`

`)}function linesOf({first,last}){return last>first?`lines ${first} to ${last}`:`line ${first}`}function linkTo(comment,commits){let{path,line,endLine=line,side}=comment,label=inertSpan(`${path}:${line}${endLine>line?`-${endLine}`:""}`),notes=`${isNotebook(path)?" (in its cell)":""}${side==="base"?" (before the change)":""}`;return`[${label}](${permalink(commits,comment,line,endLine)})${notes}`}export{composeReview,describeUsage};
