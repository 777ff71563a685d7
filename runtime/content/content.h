#pragma once

#include "runtime/base/result.h"
#include "runtime/content/definitions.h"
#include "runtime/content/json.h"

#include <map>
#include <memory>
#include <span>

namespace playbench::content {

/// A record as a game sees it: inheritance resolved, defaults filled in, editor-only fields gone.
struct ResolvedRecord {
    std::string type;
    std::string id;
    /// In an edit, null deletes the record.
    JsonPtr value;
};

/// The type and the id under which project.json is a record.
constexpr std::string_view projectRecordName = "project";

/// Whatever their order.
std::uint64_t hashOf(std::span<const ResolvedRecord> records);

/// "enemies", for a definition's `typeIndex`.
std::string_view typeName(int typeIndex);

class Content;
using ContentPtr = std::shared_ptr<const Content>;

/// Compiled records. Immutable, so any number of simulations on any threads can share one.
class Content {
public:
    /// The order of `records` does not matter. Types that the runtime does not play are ignored.
    static Result<ContentPtr> load(std::span<const ResolvedRecord> records);

    /// Compiles only `changes`. Ids keep their slots: new ones append and deleted ones linger.
    Result<ContentPtr> edited(std::span<const ResolvedRecord> changes) const;

    /// Names this content together with the edits that led to it, which decide the slots.
    std::uint64_t version() const { return version_; }

    bool isEdited() const { return isEdited_; }

    /// Those that are not deleted.
    std::vector<ResolvedRecord> records() const;
    /// The edit that would leave it with exactly these records.
    std::vector<ResolvedRecord> changesTo(std::span<const ResolvedRecord> wanted) const;

    const ProjectDef& project() const { return (*this)[Ref<ProjectDef>{0}]; }

    template <class Def>
    const Def& operator[](Ref<Def> record) const {
        return *static_cast<const Def*>(tables_[Def::typeIndex]->slots[record.slot].def.get());
    }

    template <class Def>
    const std::string& idOf(Ref<Def> record) const {
        return tables_[Def::typeIndex]->slots[record.slot].id;
    }

    /// Finds deleted records too; an unknown id gives an empty Ref.
    template <class Def>
    Ref<Def> find(std::string_view id) const {
        return {findSlot(Def::typeIndex, id)};
    }
    int findSlot(int typeIndex, std::string_view id) const;
    std::vector<std::string> idsOf(int typeIndex) const;

    /// False for a record that lingers after an edit deleted it.
    template <class Def>
    bool exists(Ref<Def> record) const {
        return !tables_[Def::typeIndex]->slots[record.slot].deleted;
    }

    /// The records that are not deleted, in the order of their ids.
    template <class Def>
    const std::vector<Ref<Def>>& all() const {
        static const std::vector<Ref<Def>> none;
        const void* present = tables_[Def::typeIndex]->present.get();
        return present != nullptr ? *static_cast<const std::vector<Ref<Def>>*>(present) : none;
    }

    /// A mode's list of what may appear, where an empty list means everything.
    template <class Def>
    const std::vector<Ref<Def>>& poolOf(const std::vector<Ref<Def>>& listed) const {
        return listed.empty() ? all<Def>() : listed;
    }

    template <class Def>
    int slotCount() const {
        return static_cast<int>(tables_[Def::typeIndex]->slots.size());
    }

private:
    struct Slot {
        std::string id;
        std::shared_ptr<const void> def;
        bool deleted = false;
        JsonPtr value = nullptr;
    };

    struct Table {
        std::vector<Slot> slots;
        std::map<std::string, int, std::less<>> slotsById;
        /// What `all` returns; null if the type never had a record.
        std::shared_ptr<const void> present;

        Slot& slotFor(const std::string& id);
        std::vector<int> presentSlots() const;
    };

    std::vector<std::shared_ptr<const Table>> tables_;
    std::uint64_t version_ = 0;
    bool isEdited_ = false;
};

} // namespace playbench::content
