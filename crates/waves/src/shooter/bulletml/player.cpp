// Plays a BulletML file with libbulletml, for the test beside this file.
// Usage: player FILE EMITTER_X EMITTER_Y SHIP_X SHIP_Y FRAMES
// Prints "frame object x y" for every living object after each frame. Objects are numbered as they
// are fired, from 1.
#include <bulletml/bulletmlparser.h>
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <memory>

namespace {

constexpr double RADIANS = M_PI / 180;

struct Object {
  double x, y, direction, speed;
  bool alive = true;
  std::unique_ptr<BulletMLRunner> script = nullptr;
};

std::deque<Object> objects;
double ship_x, ship_y;
int frame;

class Script : public BulletMLRunner {
 public:
  template <class Source>
  Script(Source* source, Object& self) : BulletMLRunner(source), self(self) {}

  double getBulletDirection() override { return self.direction; }
  double getAimDirection() override { return std::atan2(ship_x - self.x, self.y - ship_y) / RADIANS; }
  double getBulletSpeed() override { return self.speed; }
  double getDefaultSpeed() override { return 1; }
  double getRank() override { return 0; }
  int getTurn() override { return frame; }
  void doVanish() override { self.alive = false; }
  void doChangeDirection(double direction) override { self.direction = direction; }
  void doChangeSpeed(double speed) override { self.speed = speed; }
  void createSimpleBullet(double direction, double speed) override {
    objects.push_back({self.x, self.y, direction, speed});
  }
  void createBullet(BulletMLState* state, double direction, double speed) override {
    createSimpleBullet(direction, speed);
    objects.back().script = std::make_unique<Script>(state, objects.back());
  }

 private:
  Object& self;
};

}  // namespace

int main(int count, char** arguments) {
  if (count != 7) return 2;
  BulletMLParserTinyXML parser(arguments[1]);
  parser.build();
  objects.push_back({std::atof(arguments[2]), std::atof(arguments[3]), 0, 0});
  objects[0].script = std::make_unique<Script>(&parser, objects[0]);
  ship_x = std::atof(arguments[4]);
  ship_y = std::atof(arguments[5]);

  for (frame = 0; frame < std::atoi(arguments[6]); ++frame) {
    for (std::size_t index = 0; index < objects.size(); ++index) {
      Object& object = objects[index];
      if (object.alive && object.script) object.script->run();
      object.x += object.speed * std::sin(object.direction * RADIANS);
      object.y -= object.speed * std::cos(object.direction * RADIANS);
      if (object.alive && index > 0) std::printf("%d %zu %.4f %.4f\n", frame + 1, index, object.x, object.y);
    }
  }
  objects.clear();
}
