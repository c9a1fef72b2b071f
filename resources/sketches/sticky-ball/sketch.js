// This sketch has a bug. The ball bounces
// three times, then sticks and sinks.
let x = 30, y = 50, speed = 0;
let path = [];

function setup() {
  createCanvas(640, 460);
}

function draw() {
  x += 1.75;
  speed += 0.4;
  y += speed;
  if (y + 25 > 400) {
    speed *= -0.7;
  }
  background(255);
  drawFloorAndPath();
  fill(47, 134, 209);
  circle(x, y, 50);
  if (x > 600) noLoop();
}

function drawFloorAndPath() {
  noStroke();
  fill(190);
  rect(0, 400, width, 60);
  fill(60);
  path.push({ x, y });
  for (let dot of path) {
    circle(dot.x, dot.y, 4);
  }
}
