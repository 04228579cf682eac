declare module 'opencc-js/dict/TSCharacters' {
  /** `繁 简` pairs joined by `|`. */
  const pairs: string;
  export default pairs;
}
