/** The text of a module that holds three.js and `manikin/three`. See build/threePlayer.js. */
declare module 'virtual:three-player' {
  const text: string;
  export default text;
}
