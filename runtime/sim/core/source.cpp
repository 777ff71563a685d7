#include "runtime/sim/api/source.h"

namespace playbench::sim {

namespace {

/// Calls `visit` with the kind, the type and an empty reference of each sort that is stored.
template <class Visit>
void forEachStoredKind(Visit visit) {
    visit(SourceKind::Weapon, "weapons", content::Ref<content::WeaponDef>());
    visit(SourceKind::Upgrade, "upgrades", content::Ref<content::UpgradeDef>());
    visit(SourceKind::Item, "items", content::Ref<content::ItemDef>());
    visit(SourceKind::Defender, "defenders", content::Ref<content::DefenderDef>());
    visit(SourceKind::Skill, "skills", content::Ref<content::SkillDef>());
}

} // namespace

std::string_view typeOf(SourceKind kind) {
    std::string_view found;
    forEachStoredKind([&](SourceKind own, std::string_view type, auto /*record*/) {
        found = own == kind ? type : found;
    });
    return found;
}

std::string idOf(const content::Content& all, Source source) {
    std::string found;
    forEachStoredKind([&](SourceKind own, std::string_view /*type*/, auto record) {
        if (own == source.kind) {
            record.slot = source.slot;
            found = all.idOf(record);
        }
    });
    return found;
}

Source findSource(const content::Content& all, std::string_view type, std::string_view id) {
    Source found;
    forEachStoredKind(
        [&]<class Def>(SourceKind kind, std::string_view own, content::Ref<Def> record) {
            record = own == type ? all.find<Def>(id) : record;
            found = record && all.exists(record) ? Source{kind, record.slot} : found;
        });
    return found;
}

} // namespace playbench::sim
