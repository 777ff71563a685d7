#pragma once

#include "editor/checks/survey/topics.h"

#include <QBitArray>

namespace playbench::editor {

/// More levels or copies than anything can have.
constexpr double unlimited = 1e9;

/// `result` holds in each mode in which `first` and `second` both do.
struct Rule {
    Atom result = never;
    Atom first = never;
    Atom second = always;
    /// Whether one such mode makes it hold in all.
    bool crossesModes = false;

    friend bool operator==(const Rule&, const Rule&) = default;
};

/// Adds `amount` to `total` in each mode in which `when` holds and `unless` does not.
struct Supply {
    Atom total = never;
    /// Of the supplies of one group, only the largest counts.
    Atom group = never;
    Atom when = always;
    Atom unless = never;
    /// Another total that the amount cannot exceed.
    Atom limit = never;
    double amount = unlimited;

    friend auto operator<=>(const Supply&, const Supply&) = default;
};

/// A step from one record to another, in a graph that should have no cycle.
struct Link {
    Topic graph = Topic::ScriptLoop;
    RecordKey from;
    RecordKey to;
    /// The field that makes the step.
    std::string pointer = {};

    friend auto operator<=>(const Link&, const Link&) = default;
};

/// The set of waves `to` includes the set `from`, and `waves`, whose bit n is wave n.
struct WaveFlow {
    Atom to = never;
    Atom from = never;
    QBitArray waves = {};

    friend bool operator==(const WaveFlow&, const WaveFlow&) = default;
};

/// What one record adds to the Survey. It follows from that record alone, and most edits leave it
/// as it is. Where play decides, it takes the answer that lets more happen.
struct Facts {
    std::vector<Rule> rules;
    std::vector<Supply> supplies;
    /// Each name with its list.
    std::vector<std::pair<Atom, std::string>> names;
    std::vector<Link> links;
    std::vector<WaveFlow> flows;

    void add(Atom result, Atom first, Atom second = always);
    Atom both(Atom first, Atom second);
    Atom either(Atom first, Atom second);
    Atom inAnyMode(Atom atom);
    /// The holder can get so many levels or copies of a record that is carried.
    void give(const RecordKey& what, Holder holder, Atom when, double amount = unlimited,
              Atom group = never);
    /// A list of ids, which takes all records of the type if it is empty.
    void list(const std::string& type, const Json& ids, Atom when);

    friend bool operator==(const Facts&, const Facts&) = default;
};

/// A record whose facts are being gathered. Its value may have errors.
struct Surveyed {
    const RecordKey& key;
    const Json& value;
    const schema::Catalog& catalog;
    std::span<const Reference> references;
    Facts& facts;

    /// The record of the type that a field names.
    RecordKey named(const std::string& type, std::string_view pointer) const;
    /// Those that a list names.
    std::vector<RecordKey> allNamed(const std::string& type, std::string_view pointer) const;
};

/// What a mode, its waves, floors, levels and shops bring into play.
void addPlaceFacts(const Surveyed& record);
/// What characters, enemies and the things that they carry bring with them.
void addHoldingFacts(const Surveyed& record);
/// What its scripts read and do.
void addScriptFacts(const Surveyed& record);
/// At which waves it brings other records into play.
void addWaveFacts(const Surveyed& record);

/// What a skill at its highest level adds to the totals of Topic::SkillBonus.
std::vector<std::pair<Atom, double>> bonusesOf(const Json& skill);

/// That a player may meet the condition, as far as it asks for records, flags and tags.
Atom mayHold(Facts& facts, const std::string& condition);

/// Null if the record is missing or does not parse.
std::shared_ptr<const Facts> factsOf(const ResolvedProject& project, const RecordKey& key);

} // namespace playbench::editor
