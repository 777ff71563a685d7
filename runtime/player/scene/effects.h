#pragma once

#include "runtime/base/random.h"
#include "runtime/player/drawing/canvas.h"
#include "runtime/sim/api/event.h"
#include "runtime/sim/api/frame.h"

#include <deque>
#include <utility>

namespace playbench::player {

/// Sparks, rings, numbers and flashes. They follow the simulation's events and never touch it.
class Effects {
public:
    /// `frame` is the one that the events have led to.
    void observe(const sim::Frame& frame, std::span<const sim::Event> events);
    void advance(float seconds);
    void draw(Canvas& canvas) const;

    /// Whether the actor was hit a moment ago.
    bool isFlashing(sim::Handle actor) const;
    /// What the actor's size is multiplied by, after a hit.
    float bounce(sim::Handle actor) const;
    /// Seconds for which play should hold still. Asking uses them up.
    double takeHitStop() { return std::exchange(hitStop_, 0); }
    /// From 1 when a player is hurt down to 0.
    float hurtFlash() const { return hurtFlash_; }
    /// From 1 when a weapon evolves down to 0: the screen flashes and the camera zooms.
    float evolutionFlash() const { return evolutionFlash_; }
    /// How far the camera is shaken off its place.
    Vec2 shake() const;

private:
    struct Particle {
        Vec2 position;
        Vec2 velocity;
        Rgba color;
        float size = 0;
        float lifetime = 0;
        float age = 0;
        std::string text = {};

        float progress() const { return age / lifetime; }
    };

    void onHit(const sim::Frame& frame, const sim::Event& event);
    void onSwing(const sim::Frame& frame, const sim::Event& event);
    void spray(Vec2 from, Vec2 drift, Rgba color, int count, float speed);
    void announce(Vec2 position, const std::string& text, Rgba color, float size);
    void ring(Vec2 centre, double radius, Rgba color);

    RandomStream random_;
    content::FeelDef feel_;
    double hitStop_ = 0;
    float shake_ = 0;
    double clock_ = 0;
    float hurtFlash_ = 0;
    float evolutionFlash_ = 0;
    std::deque<Particle> sparks_;
    std::deque<Particle> rings_;
    /// A bolt's velocity is the way to its far end.
    std::deque<Particle> bolts_;
    std::deque<Particle> labels_;
    /// By handle index.
    std::vector<std::pair<sim::Handle, double>> flashesUntil_;
};

} // namespace playbench::player
