#include "runtime/player/scene/effects.h"

#include "runtime/base/wording.h"
#include "runtime/sim/api/event.h"
#include "runtime/sim/api/frame.h"

#include <algorithm>

namespace playbench::player {
namespace {

using sim::EventKind;

/// The oldest makes room, so that the cost of a frame has a bound.
template <class Particle>
void add(std::deque<Particle>& particles, Particle particle, std::size_t most) {
    if (particles.size() >= most) {
        particles.pop_front();
    }
    particles.push_back(std::move(particle));
}

Rgba colorOf(const sim::Frame& frame, const sim::Event& event) {
    if (event.kind != EventKind::Hit && event.weapon) {
        return Rgba::of(frame[event.weapon].look.color);
    }
    return event.enemy ? Rgba::of(frame[event.enemy].look.color) : palette::accent;
}

std::string amountText(double amount) {
    return formatNumber(amount < 1 ? std::round(amount * 10) / 10 : std::round(amount));
}

} // namespace

void Effects::observe(const sim::Frame& frame, std::span<const sim::Event> events) {
    feel_ = frame.rules().feel;
    for (const sim::Event& event : events) {
        const Rgba color = colorOf(frame, event);
        switch (event.kind) {
        case EventKind::Hit:
            onHit(frame, event);
            break;
        case EventKind::Heal:
            announce(event.position, "+" + amountText(event.amount), palette::good, 13);
            break;
        case EventKind::Death:
            spray(event.position, {}, color, 10, 220);
            ring(event.position, event.amount * 2, color);
            hitStop_ = feel_.hitStop;
            break;
        case EventKind::Vanish:
            spray(event.position, {0, -40}, color, 4, 60);
            break;
        case EventKind::Burst:
            ring(event.position, event.amount, event.weapon ? color : palette::gold);
            break;
        case EventKind::Dash:
            spray(event.position, {}, palette::white, 8, 110);
            break;
        case EventKind::Pickup:
            spray(event.position, {}, palette::gold, 3, 90);
            break;
        case EventKind::Evolve:
            evolutionFlash_ = 1;
            spray(event.position, {}, color, 60, 600);
            ring(event.position, 220, color);
            break;
        case EventKind::Fire:
            shake_ = std::max(shake_, static_cast<float>(frame[event.weapon].shake));
            break;
        case EventKind::Swing:
            onSwing(frame, event);
            break;
        case EventKind::Zap:
            add(bolts_, {event.position, event.direction, color, 4, 0.22F}, 64);
            break;
        case EventKind::Synergy:
            ring(event.position, 160, palette::accent);
            break;
        case EventKind::GateOpen:
            spray(event.position, {}, palette::gold, 40, 300);
            break;
        case EventKind::Arrive:
            sparks_.clear();
            rings_.clear();
            labels_.clear();
            break;
        case EventKind::Choice:
            ring(event.position, 90, palette::accent);
            break;
        default:
            break;
        }
    }
}

void Effects::advance(float seconds) {
    clock_ += seconds;
    hurtFlash_ = std::max(0.0F, hurtFlash_ - seconds * 3);
    shake_ = std::max(0.0F, shake_ - seconds * 3);
    evolutionFlash_ = std::max(0.0F, evolutionFlash_ - seconds * 1.6F);
    const float drag = std::max(0.0F, 1 - seconds * 4);
    for (Particle& bolt : bolts_) {
        bolt.age += seconds;
    }
    std::erase_if(bolts_, [](const Particle& bolt) { return bolt.age >= bolt.lifetime; });
    for (auto* particles : {&sparks_, &rings_, &labels_}) {
        for (Particle& particle : *particles) {
            particle.age += seconds;
            particle.position += particle.velocity * seconds;
            particle.velocity = particle.velocity * drag;
        }
        std::erase_if(*particles,
                      [](const Particle& particle) { return particle.age >= particle.lifetime; });
    }
}

void Effects::draw(Canvas& canvas) const {
    for (const Particle& ring : rings_) {
        // In steps, so that a few cached sizes serve every ring.
        const float grown = std::ceil(std::sqrt(ring.progress()) * 6 + 2) / 8;
        canvas.figure(ring.position,
                      {.color = ring.color,
                       .radius = std::round(ring.size) * std::min(grown, 1.0F),
                       .finish = Finish::Area},
                      1 - ring.progress() * ring.progress());
    }
    for (const Particle& bolt : bolts_) {
        constexpr int joints = 7;
        const Vec2 across = normalised({-bolt.velocity.y, bolt.velocity.x});
        Vec2 from = bolt.position;
        for (int joint = 1; joint <= joints; ++joint) {
            const auto along = static_cast<float>(joint);
            const float sway =
                joint == joints ? 0 : 12 * sineOfTurns(along * 0.37F + bolt.velocity.x * 0.01F);
            const Vec2 to = bolt.position + bolt.velocity * (along / joints) + across * sway;
            canvas.line(std::exchange(from, to), to, bolt.size,
                        bolt.color.faded(1 - bolt.progress()));
        }
    }
    for (const Particle& spark : sparks_) {
        const float size = spark.size * (1 - spark.progress() * 0.7F);
        canvas.fill(Box::around(spark.position, size, size), spark.color);
    }
    for (const Particle& label : labels_) {
        const Rgba color = label.color.faded(std::min(1.0F, 3 * (1 - label.progress())));
        if (canvas.visible().grown(40).contains(label.position)) {
            canvas.text(label.position, label.text, {label.size, color, Align::Centre, true, true});
        }
    }
}

bool Effects::isFlashing(sim::Handle actor) const {
    return actor.index < std::ssize(flashesUntil_) && flashesUntil_[actor.index].second > clock_ &&
           flashesUntil_[actor.index].first == actor;
}

float Effects::bounce(sim::Handle actor) const {
    // In steps, because every size has its own sprite.
    const double left = isFlashing(actor) ? std::ceil((flashesUntil_[actor.index].second - clock_) /
                                                      std::max(feel_.flash, 1e-3) * 3) /
                                                3
                                          : 0;
    return static_cast<float>(1 + feel_.bounce * std::min(left, 1.0));
}

void Effects::onSwing(const sim::Frame& frame, const sim::Event& event) {

    const auto* swing =
        event.weapon ? std::get_if<content::SwingDef>(&frame[event.weapon].attack) : nullptr;
    // Without a weapon it is an enemy's melee attack.
    const float arc = swing != nullptr ? static_cast<float>(swing->arc) : 120;
    const int sparks = swing != nullptr ? 30 : 8;
    for (int index = 0; index <= sparks; ++index) {
        const float share = static_cast<float>(index) / static_cast<float>(sparks);
        const Vec2 way = rotated(event.direction, (share - 0.5F) * arc / 360 * fullTurn);
        add(sparks_,
            {event.position + way * (static_cast<float>(event.amount) - 8), way * 50,
             colorOf(frame, event), 3 + 4 * share, 0.1F + 0.12F * share},
            800);
    }
}

Vec2 Effects::shake() const {
    const auto turns = static_cast<float>(std::fmod(clock_, 100));
    return Vec2{sineOfTurns(turns * 23), sineOfTurns(turns * 17)} *
           ((hurtFlash_ * hurtFlash_ + 2 * shake_) * static_cast<float>(feel_.shake));
}

void Effects::onHit(const sim::Frame& frame, const sim::Event& event) {
    hitStop_ = event.critical || event.player >= 0 ? feel_.hitStop : hitStop_;
    if (event.actor.index >= std::ssize(flashesUntil_)) {
        flashesUntil_.resize(event.actor.index + 1);
    }
    flashesUntil_[event.actor.index] = {event.actor, clock_ + feel_.flash};
    const std::string amount = amountText(event.amount);
    if (!event.enemy) {
        hurtFlash_ = std::max(hurtFlash_, event.player >= 0 ? 1 : 0.3F);
        announce(event.position, "-" + amount, palette::bad, 19);
    } else if (event.critical) {
        announce(event.position, amount + "!", palette::gold, 22);
    } else {
        announce(event.position, amount, palette::white, 15);
    }
    spray(event.position, event.direction * 190, colorOf(frame, event).mixed(palette::white, 0.4F),
          4, 90);
}

void Effects::spray(Vec2 from, Vec2 drift, Rgba color, int count, float speed) {
    for (int spark = 0; spark < count * feel_.particles; ++spark) {
        const Vec2 direction = directionOfTurns(static_cast<float>(random_.unit()));
        const auto vigour = static_cast<float>(random_.between(0.4, 1));
        add(sparks_,
            {from, drift + direction * (speed * vigour), color, 2 + 3 * vigour, 0.45F * vigour},
            800);
    }
}

void Effects::announce(Vec2 position, const std::string& text, Rgba color, float size) {
    const Vec2 velocity = {static_cast<float>(random_.between(-45, 45)), -120};
    if (feel_.floatingText > 0) {
        add(labels_,
            {position - Vec2{0, 16}, velocity, color, size * static_cast<float>(feel_.floatingText),
             0.65F, 0, text},
            120);
    }
}

void Effects::ring(Vec2 centre, double radius, Rgba color) {
    add(rings_, {centre, {}, color, static_cast<float>(radius), 0.35F}, 32);
}

} // namespace playbench::player
