// The methods of each language's own library and its usual ORMs, beyond the commonest in `library.members`. Only guesses
// read them: a list this long would silence too many findings.

import { type Language, wordSet } from "./language.ts";

const JAVA = `
  accept addAll allMatch anyMatch await cancel charAt collect compare compareTo compute computeIfAbsent concat containsKey count
  distinct endsWith entrySet execute exists filter find findAny findFirst flatMap forEach getBytes getCause getKey getOrDefault
  getPath getTime group hasNext ifPresent indexOf invoke isBlank isPresent join keySet limit lock map matches max merge min offer
  orElse orElseGet orElseThrow parse peek poll pop print println push putAll putIfAbsent reduce removeAll removeIf replace replaceAll
  reset resolve run setValue shutdown skip sort sorted split start startsWith stream submit substring test toArray toList
  toLowerCase toUpperCase trim unlock`;

const WORDS: Record<string, string> = {
  typescript: `
    abort addEventListener allSettled any append appendChild blur charAt charCodeAt click closest contains debug decode
    dispatchEvent emit encode fill finally findLast findLastIndex focus format getAll getAttribute getItem getTime info lastIndexOf
    localeCompare matchAll normalize now off once open padEnd padStart pipe postMessage preventDefault querySelector
    querySelectorAll race read reduceRight reject remove removeEventListener removeItem repeat replaceAll search send setAttribute
    setItem stopPropagation stringify substring toFixed toISOString toJSON toLocaleString toLowerCase toSorted toUpperCase toggle
    trimEnd trimStart valueOf`,
  python: `
    acquire appendleft cancel capitalize connect cursor date difference discard done execute exception exists fetchall fetchone
    findall finditer flush fullmatch glob groupdict groups intersection is_dir is_file isdigit isoformat iter lstrip mkdir now
    partition popitem popleft put read_text readline readlines recv release resolve result reverse rsplit rstrip seek send set
    splitlines strftime sub submit tag tell text timestamp title total_seconds union unlink wait write_text writelines`,
  go: `
    After Before Cap Cookie Decode Delete Elem Encode Equal Exec Field Flush Format Handle HandleFunc Index Int Interface IsDir IsNil
    IsZero Key Lookup Match MatchString Mode Next Parse Printf Println Put Query QueryRow RLock RUnlock Range Scan Seek Size Stat
    Stop Sub Tag Text Unix Unwrap Values WriteByte WriteHeader WriteTo`,
  java: JAVA,
  kotlin: `${JAVA}
    all associate associateBy drop emit firstOrNull flatten fold getOrElse getOrNull getOrPut getValue groupBy launch lastOrNull
    lowercase mapNotNull none plus put single sortedBy sumOf take takeIf toInt toMap toSet uppercase use zip`,
  scala: `${JAVA}
    distinct drop filterNot flatten fold foldLeft forall groupBy headOption isDefined keys partition recover reverse sortBy sum tail
    take toMap toOption toSet updated values zip zipWithIndex`,
  csharp: `
    AddRange Aggregate All Cancel Cast CompareTo Concat ConfigureAwait CopyTo Dequeue Distinct EndsWith Enqueue Exists Find First
    FirstOrDefault ForEach GetValue GroupBy IndexOf Insert Join Keys Last Match Max Min MoveNext OrderBy Parse Peek Pop Push
    ReadAsync ReadLine RemoveAll RemoveAt Replace Reset Result Reverse SelectMany SetValue Single Skip Sort Split Start StartsWith
    Stop Substring Sum Tag Take ToDictionary ToLower ToUpper Trim TryAdd TryParse Values Wait WriteAsync`,
  rust: `
    all any append as_mut as_slice borrow borrow_mut chain chars clear cloned cmp contains_key count drain ends_with entry enumerate
    eq expect filter_map first flat_map flush fold for_each get_mut is_err is_ok iter_mut join keys kind last lines load lock map_err
    max min ok ok_or parse peek pop position read recv replace retain rev send skip sort split starts_with store sum to_vec trim
    truncate try_into unwrap_or unwrap_or_else values write_all zip`,
  ruby: `
    chomp collect compact concat cover? detect dig downcase drop each_with_index each_with_object end_with? except exist? filter
    filter_map find_all flat_map flatten group_by index inject insert match? max max_by min min_by none? partition pop prepend
    public_send reduce reject reject! reverse round sample scan select! shift slice sort sort_by store strftime sum take tally tap
    then times to_f to_json transform_keys transform_values uniq unshift upcase zip`,
  php: `
    append attach bindParam bindValue commit contains detach diff exec execute fetch fetchAll getFile getLine getPrevious getTimestamp
    getType invoke isEmpty key modify offsetExists offsetGet offsetSet offsetUnset pop prepare push query rewind setTimezone sub valid`,
  swift: `
    allSatisfy appending async cancel components data decode dropFirst dropLast enumerated firstIndex get hasPrefix hasSuffix keys
    lock lowercased max min popLast prefix reduce removeAll removeFirst removeLast removeValue resume reversed sort suffix sync
    union unlock uppercased values`,
  cpp: `
    capacity cbegin cend close compare contains emplace_front exchange flush good has_value join load lower_bound merge notify_all
    notify_one open pop pop_front push push_front rbegin read release remove rend replace rfind sort store string top upper_bound
    value_or wait write`,
};

/** Of queries and records, in any language's case. */
const QUERIES = wordSet(`
  aggregate all annotate count create delete distinct exclude exists filter filterby find findall findby findbyid findfirst findmany
  findone findunique first getorcreate groupby include includes joins last limit offset order orderby paginate pluck preload
  save select update upsert where`);

const METHODS = new Map(Object.entries(WORDS).map(([language, words]) => [language, wordSet(words)]));

export function isLibraryMethod(language: Language | undefined, name: string): boolean {
  if (QUERIES.has(name.replaceAll("_", "").toLowerCase())) return true;
  return !!language && (language.library.members.has(name) || !!METHODS.get(language.name)?.has(name));
}
