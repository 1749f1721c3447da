// The tumbling cage, on a canvas. It is only for show: it is told which ball comes out.

const WIDTH = 400, HEIGHT = 290;
const CAGE = { x: 122, y: 116, radius: 102 };
const BALL = 8.4;
const REST = { x: 322, y: 192, radius: 62 };
const CHUTE = { x: CAGE.x, y: 240 }; // where a ball lands under the cage
const GRAVITY = 900, TICK = 1 / 180, TURN_SPEED = 2.6, SCOOPS = 4;
const TAU = Math.PI * 2;

const palette = getComputedStyle(document.documentElement);
const colour = (name) => palette.getPropertyValue(`--${name}`);
const BALL_COLOURS = Array.from({ length: 9 }, (_, column) => colour(`ball-${column}`));
const [GOLD, NIGHT, FONT] = ["gold", "night", "display-font"].map(colour);
const mix = (from, to, share) => from + (to - from) * share;

export class Cage {
  #canvas; #pen; #holds; #calm;
  #balls = new Map();
  #angle = 0; #speed = 0; #turning = false;
  #out; #leaving;
  #time = 0; #nudgeUntil = 0; #restAt = 0; #lastFrame;

  constructor(canvas, holds, calm) {
    [this.#canvas, this.#pen, this.#holds, this.#calm] = [canvas, canvas.getContext("2d"), holds, calm];
    new ResizeObserver(() => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = (canvas.width * HEIGHT) / WIDTH;
      this.#draw();
    }).observe(canvas);
  }

  /** Show `ball` as already out, and the others at rest. */
  reset(ball, others) {
    this.#fill(others);
    this.#out = ball && { ball, start: -1, seconds: 0 };
    this.#leaving = undefined;
    for (let tick = 0; tick < 200; tick += 1) this.#tick();
    this.#draw();
  }

  /** Drop `ball` through the hatch, to roll for `seconds`. */
  release(ball, others, seconds) {
    if (this.#calm.matches) return this.reset(ball, others);
    this.#fill(others);
    this.#leaving = this.#out;
    this.#out = { ball, start: this.#time, seconds };
    this.#nudgeUntil = this.#time + seconds;
    this.#wake();
  }

  turn(on) {
    this.#turning = on;
    this.#wake();
  }

  #fill(wanted) {
    const kept = this.#balls;
    this.#balls = new Map();
    for (const ball of wanted.slice(0, this.#holds)) {
      const angle = Math.random() * TAU, reach = Math.sqrt(Math.random()) * (CAGE.radius - BALL);
      const [x, y] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
      this.#balls.set(ball, kept.get(ball) ?? { x, y, dx: 0, dy: 0, spin: angle });
    }
  }

  // Frames are drawn only while something moves.
  #wake() {
    if (this.#calm.matches) return;
    this.#restAt = this.#time + 2.5;
    if (this.#lastFrame !== undefined) return;
    this.#lastFrame = performance.now();
    requestAnimationFrame((now) => this.#frame(now));
  }

  #frame(now) {
    const until = this.#time + Math.min(0.1, (now - this.#lastFrame) / 1000);
    while (this.#time < until) this.#tick();
    this.#draw();
    const moving = (this.#turning && !this.#calm.matches) || this.#time < this.#restAt;
    this.#lastFrame = moving ? now : undefined;
    if (moving) requestAnimationFrame((next) => this.#frame(next));
  }

  #tick() {
    this.#time += TICK;
    const driven = !this.#calm.matches && (this.#turning || this.#time < this.#nudgeUntil);
    this.#speed = mix(this.#speed, driven ? TURN_SPEED : 0, 0.025);
    this.#angle += this.#speed * TICK;
    const balls = [...this.#balls.values()];
    for (const ball of balls) {
      ball.dy += GRAVITY * TICK;
      ball.x += ball.dx * TICK;
      ball.y += ball.dy * TICK;
      ball.spin += (ball.dx * TICK) / BALL / 2;
    }
    balls.forEach((ball, index) => {
      for (let other = 0; other < index; other += 1) collide(ball, balls[other]);
      this.#meetCage(ball);
    });
  }

  // The wall holds a ball in, and a scoop carries it up until it falls or is flung off.
  #meetCage(ball) {
    const reach = Math.hypot(ball.x, ball.y), limit = CAGE.radius - BALL - 2;
    if (reach < limit - BALL * 2.5) return;
    const pastScoop = (((Math.atan2(ball.y, ball.x) - this.#angle) / TAU) * SCOOPS) % 1;
    const grip = (pastScoop + 1) % 1 < 0.3 && ball.y > -limit * 0.7 ? 0.22 : 0.004;
    ball.dx = mix(ball.dx, -ball.y * this.#speed, grip);
    ball.dy = mix(ball.dy, ball.x * this.#speed, grip);
    if (reach < limit) return;
    const [x, y] = [ball.x / reach, ball.y / reach];
    const outward = Math.max(0, ball.dx * x + ball.dy * y) * 1.55;
    Object.assign(ball, { x: x * limit, y: y * limit, dx: ball.dx - outward * x, dy: ball.dy - outward * y });
  }

  #draw() {
    const pen = this.#pen, scale = this.#canvas.width / WIDTH;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.lineCap = pen.lineJoin = "round";
    drawStand(pen);
    this.#drawBallsOut();
    pen.translate(CAGE.x, CAGE.y);
    for (const [ball, { x, y, spin }] of this.#balls) drawBall(pen, ball, x, y, BALL, spin);
    pen.rotate(this.#angle);
    drawWires(pen);
  }

  #drawBallsOut() {
    if (!this.#out) return;
    const { ball, start, seconds } = this.#out;
    const progress = Math.min(1, (this.#time - start) / seconds);
    if (this.#leaving && progress < 1) {
      const gone = Math.max(0, progress - 0.2) ** 2 * 520;
      drawBall(this.#pen, this.#leaving.ball, REST.x + gone, REST.y, REST.radius, gone / REST.radius);
    }
    if (progress < 0.2) {
      const y = mix(CAGE.y + CAGE.radius - BALL, CHUTE.y - BALL, (progress / 0.2) ** 2);
      return drawBall(this.#pen, ball, CHUTE.x, y, BALL, 0);
    }
    // It grows as it rolls, as if coming nearer, and stops with its number upright.
    const along = (1 - Math.cos(((progress - 0.2) / 0.8) * Math.PI)) / 2;
    const radius = mix(BALL, REST.radius, along ** 2);
    const floor = mix(CHUTE.y, REST.y + REST.radius, along);
    drawBall(this.#pen, ball, mix(CHUTE.x, REST.x, along), floor - radius, radius, (along - 1) * TAU * 1.5);
  }
}

function collide(one, other) {
  let x = one.x - other.x, y = one.y - other.y;
  if (x * x + y * y >= 4 * BALL * BALL) return;
  const apart = Math.sqrt(x * x + y * y) || 1;
  [x, y] = [x / apart, y / apart];
  const push = BALL - apart / 2;
  const bounce = Math.max(0, (other.dx - one.dx) * x + (other.dy - one.dy) * y) * 0.8;
  for (const [ball, side] of [[one, 1], [other, -1]]) {
    ball.x += side * push * x;
    ball.y += side * push * y;
    ball.dx += side * bounce * x;
    ball.dy += side * bounce * y;
  }
}

function stroke(pen, style, width, path) {
  Object.assign(pen, { strokeStyle: style, lineWidth: width }).stroke(new Path2D(path));
}

function disc(pen, style, radius, x = 0, y = 0) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  pen.fill();
}

function drawStand(pen) {
  const { x, y } = CAGE, floor = REST.y + REST.radius + 3;
  stroke(pen, "#8a6a2a", 7, `M${x - 72} 277 L${x} ${y} L${x + 72} 277 M${REST.x} ${floor + 3} V277`);
  disc(pen, "#120f26d0", CAGE.radius, x, y);
  stroke(pen, GOLD, 5, `M${x - 20} ${CHUTE.y - 12} q0 15 20 15 L${REST.x} ${floor} H${WIDTH}`);
  stroke(pen, "#b98c2e", 9, `M${x - 92} 280 H${WIDTH - 26}`);
}

function drawWires(pen) {
  const { radius } = CAGE;
  const hoop = (width) => `M0 ${-radius} a${width} ${radius} 0 0 0 0 ${2 * radius} a${width} ${radius} 0 0 0 0 ${-2 * radius}`;
  for (const share of [0.2, 0.56, 0.84]) stroke(pen, `${GOLD}70`, 1.2, hoop(radius * share));
  stroke(pen, `${GOLD}70`, 1.2, `M${-radius} 0 H${radius}`);
  stroke(pen, GOLD, 4, hoop(radius));
  stroke(pen, GOLD, 5, "M0 0 H36");
  disc(pen, GOLD, 8);
  disc(pen, BALL_COLOURS[1], 7, 36, 0);
  for (let scoop = 0; scoop < SCOOPS; scoop += 1) {
    stroke(pen, GOLD, 3, `M${radius} 0 h-16`);
    pen.rotate(TAU / SCOOPS);
  }
}

function drawBall(pen, ball, x, y, radius, spin) {
  pen.save();
  pen.translate(x, y);
  // Drawn with a radius of 100, since a browser may not set very small text.
  pen.scale(radius / 100, radius / 100);
  disc(pen, BALL_COLOURS[ball.column], 100);
  const shine = pen.createRadialGradient(-35, -45, 5, -10, -15, 120);
  ["#ffffff90", "#ffffff00", "#00000070"].forEach((stop, index) => shine.addColorStop(index / 2, stop));
  disc(pen, shine, 100);
  pen.rotate(spin);
  disc(pen, "#fffaf0", radius > BALL ? 66 : 52);
  Object.assign(pen, { fillStyle: NIGHT, textAlign: "center", textBaseline: "middle", font: `800 62px ${FONT}` });
  const lettered = ball.letter && radius > BALL;
  pen.fillText(ball.number, 0, lettered ? 18 : 4, 104);
  if (lettered) Object.assign(pen, { font: `800 32px ${FONT}` }).fillText(ball.letter, 0, -32);
  pen.restore();
}
