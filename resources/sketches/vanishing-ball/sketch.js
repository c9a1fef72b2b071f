// This sketch has a bug. The ball is gone
// after one bounce: line 8 misspells
// a name, so `ball.bounce` is `undefined`.
// A sum or a product with `undefined` is
// NaN, "not a number", and so is all that
// is computed from it. Nothing is drawn at
// NaN, and there is no error message.
let ball = { y: 50, speed: 0, bounse: 0.9 };

function setup() {
  createCanvas(400, 400);
}

function draw() {
  background(240);
  ball.speed += 0.4;
  ball.y += ball.speed;
  if (ball.y > height - 25) {
    ball.y = height - 25;
    ball.speed *= -ball.bounce;
  }
  fill(47, 134, 209);
  circle(200, ball.y, 50);
}
