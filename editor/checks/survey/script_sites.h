#pragma once

#include "editor/checks/survey/topics.h"
#include "runtime/script/script.h"

/// Every place in which a script can run: for whom, on which occasion, and with which other party.
namespace playbench::editor {

struct ScriptSite {
    enum class Place : std::uint8_t {
        Game,
        Dialogue,
        Scenario,
        /// A field of the team's own, which only their game runs.
        Team,
    };

    /// Whether the occasion has an other party.
    enum class Other : std::uint8_t { Never, Maybe, Always };

    std::string pointer;
    Place place = Place::Game;
    Other other = Other::Never;
    /// The other party is an opponent, except in a status effect, which anyone may have applied.
    bool isStatus = false;
    /// Set in a trigger.
    std::optional<script::TriggerEvent> event = {};
    /// By Holder: that it has the script. It is `never` if the record alone rules that out.
    std::array<Atom, allHolders.size()> presence = {};
    /// The system that a mode needs for it to run.
    Atom needs = always;
    /// The object that has the field, such as the trigger.
    const Json* owner = nullptr;

    script::Actions actions = {};
    /// The formula or condition, or the formulas in the actions.
    std::vector<script::Expression> expressions = {};

    Atom presenceFor(Holder holder) const { return presence.at(static_cast<std::size_t>(holder)); }
    /// Unlike the script of a scenario or of a team's field.
    bool isPartOfPlay() const { return place == Place::Game || place == Place::Dialogue; }
    /// Whether its event is ever raised for the holder.
    bool reaches(Holder holder) const;
    std::vector<Holder> opponentsOf(Holder self) const;
    /// Whom a word is about when `self` runs the script. Empty for an other party that is not
    /// there.
    std::vector<Holder> subjects(script::Subject subject, Holder self) const;
    /// Whom an action works on. A radius reaches the opponents of `self`, and a defender passes
    /// rewards on to its player.
    std::vector<Holder> targets(const script::Action& action, Holder self) const;
    /// Whether another script's action can set it off.
    bool followsActions() const;
};

/// Empty unless the field holds a script that parses, and that acts or reads an actor.
std::optional<ScriptSite> siteOf(const schema::Catalog& catalog, const RecordKey& key,
                                 const Json& value, const schema::Field& field);

/// Whether the field comes from one of the team's schemas.
bool isTeamField(const schema::Catalog& catalog, const std::string& type, const Json& value,
                 const std::string& pointer);

/// The value of an expression that reads nothing.
std::optional<double> constantOf(const script::Expression& expression);

/// Whether the field is a number above 0, or a formula that is not always 0 or less.
bool mayBePositive(const Json* value, std::string_view pointer);

/// The question that the instruction asks, if it asks one.
std::optional<script::Question> questionOf(const script::Instruction& step);

} // namespace playbench::editor
