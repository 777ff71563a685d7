#include "runtime/sim/api/source.h"

namespace playbench::sim {

std::string_view typeOf(SourceKind kind) {
    return visitRef({kind}, []<class Def>(Ref<Def>) { return content::typeName(Def::typeIndex); });
}

std::string idOf(const content::Content& all, Source source) {
    return source.slot < 0 ? "" : visitRef(source, [&](auto record) { return all.idOf(record); });
}

Source findSource(const content::Content& all, std::string_view type, std::string_view id) {
    using enum SourceKind;
    for (const SourceKind kind : {Weapon, Upgrade, Item, Defender, Skill}) {
        if (typeOf(kind) == type) {
            return visitRef({kind}, [&]<class Def>(Ref<Def>) {
                const Ref<Def> record = all.find<Def>(id);
                return record && all.exists(record) ? Source{kind, record.slot} : Source();
            });
        }
    }
    return {};
}

} // namespace playbench::sim
