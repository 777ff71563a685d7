#pragma once

#include "runtime/base/walk.h"
#include "runtime/content/content.h"

#include <string>
#include <string_view>

namespace playbench::sim {

using content::Ref;

enum class SourceKind : std::uint8_t {
    Mode,
    Character,
    Enemy,
    Elite,
    Weapon,
    Upgrade,
    Item,
    Status,
    Level,
    Defender,
    Skill,
    Synergy,
};

/// Names a record that grants modifiers, triggers and tags, whatever its type. It is a `Ref`
/// together with the kind of record.
struct Source {
    SourceKind kind = SourceKind::Mode;
    int slot = -1;
    PLAYBENCH_STATE(kind, slot)

    friend bool operator==(Source, Source) = default;
};

/// Calls `visit` with the `Ref` that `source` stands for.
template <class Visit>
decltype(auto) visitRef(Source source, Visit visit) {
    switch (source.kind) {
    case SourceKind::Mode:
        return visit(Ref<content::ModeDef>{source.slot});
    case SourceKind::Character:
        return visit(Ref<content::CharacterDef>{source.slot});
    case SourceKind::Enemy:
        return visit(Ref<content::EnemyDef>{source.slot});
    case SourceKind::Elite:
        return visit(Ref<content::EliteDef>{source.slot});
    case SourceKind::Weapon:
        return visit(Ref<content::WeaponDef>{source.slot});
    case SourceKind::Upgrade:
        return visit(Ref<content::UpgradeDef>{source.slot});
    case SourceKind::Item:
        return visit(Ref<content::ItemDef>{source.slot});
    case SourceKind::Level:
        return visit(Ref<content::LevelDef>{source.slot});
    case SourceKind::Defender:
        return visit(Ref<content::DefenderDef>{source.slot});
    case SourceKind::Skill:
        return visit(Ref<content::SkillDef>{source.slot});
    case SourceKind::Synergy:
        return visit(Ref<content::SynergyDef>{source.slot});
    case SourceKind::Status:
        break;
    }
    return visit(Ref<content::StatusEffectDef>{source.slot});
}

/// Calls `visit` with the definition that `source` names.
template <class Visit>
decltype(auto) visitSource(const content::Content& all, Source source, Visit visit) {
    return visitRef(source, [&](auto record) -> decltype(auto) { return visit(all[record]); });
}

/// The content type, such as "weapons".
std::string_view typeOf(SourceKind kind);

/// Empty for an empty source.
std::string idOf(const content::Content& all, Source source);

/// For what a build, a saved game or a profile can hold: a weapon, upgrade, item, defender or
/// skill. Its slot is -1 if there is no such record, or a live edit has deleted it.
Source findSource(const content::Content& all, std::string_view type, std::string_view id);

} // namespace playbench::sim
