// Starts PixiJS or Phaser, and gives the demo the same few calls for either.

/**
 * @typedef {{x: number, y: number, player: import("tabor-web/player").Player, destroy: () => void}} Sprite
 * @typedef {object} Stage
 * @property {string} name
 * @property {HTMLCanvasElement} canvas
 * @property {(pack: import("tabor-web").Pack, options: object) => Sprite} add
 * @property {(listener: (milliseconds: number) => void) => void} onTick
 * @property {{bytes: number, maxBytes: number}} cache
 */

/** @type {Record<string, (width: number, height: number, background: number) => Promise<Stage>>} */
export const engines = {
  async pixi(width, height, background) {
    const [{ Application, VERSION }, { TaborSprite, textureCache }] = await Promise.all([
      import("pixi.js"),
      import("tabor-web/pixi"),
    ]);
    const app = new Application();
    await app.init({ width, height, background, preserveDrawingBuffer: true });
    document.body.append(app.canvas);
    return {
      name: `PixiJS ${VERSION}`,
      canvas: app.canvas,
      add: (pack, options) => app.stage.addChild(new TaborSprite(pack, options)),
      onTick: (listener) => app.ticker.add((ticker) => listener(ticker.deltaMS)),
      cache: textureCache,
    };
  },

  async phaser(width, height, backgroundColor) {
    const [{ Game, VERSION }, { addSprite, textureCache }] = await Promise.all([
      import("phaser"),
      import("tabor-web/phaser"),
    ]);
    /** @type {Phaser.Scene} */
    const scene = await new Promise((resolve) => {
      /** @this {Phaser.Scene} */
      function create() {
        resolve(this);
      }
      new Game({
        width,
        height,
        backgroundColor,
        banner: false,
        audio: { noAudio: true },
        render: { preserveDrawingBuffer: true },
        scene: { create },
      });
    });
    return {
      name: `Phaser ${VERSION}`,
      canvas: scene.game.canvas,
      add: (pack, options) => addSprite(scene, pack, options),
      onTick: (listener) =>
        scene.events.on("update", (/** @type {number} */ _time, /** @type {number} */ delta) => listener(delta)),
      cache: textureCache(scene.game),
    };
  },
};
