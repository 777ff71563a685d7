#include "editor/project/refactor/migration.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/parallel.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "editor/schema/validator.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace playbench::editor {
namespace {

using schema::Node;

/// What becomes of a field that the type had.
struct Fate {
    std::string formerKey;
    /// Null if it is removed.
    const FieldOutline* field = nullptr;
    bool isRetyped = false;

    bool leavesValuesAlone() const {
        return field != nullptr && field->key == formerKey && !isRetyped;
    }
};

/// Through the text that a cell would show, so that it is what retyping each value would give.
Json converted(const Node* from, const Node& to, const Json& value) {
    if (to.types == schema::types::integer && value.is_number()) {
        return numberJson(std::round(value.get<double>()));
    }
    if (schema::accepts(to, value) && (!value.is_string() || !to.formula)) {
        return value;
    }
    const bool isWrapped = schema::shapeOf(to) == schema::Shape::List && !value.is_structured();
    if (isWrapped && schema::accepts(*to.items, value) && !value.is_string()) {
        return Json::array({value});
    }
    const auto read = readCell(&to, cellText(from, value), NumberStyle::PointOnly);
    return read ? *read : value;
}

class Migrator {
public:
    Migrator(const Project& before, const Project& after, const TypeOutline& former,
             const TypeOutline& outline)
        : after_(after), outline_(outline), oldRoot_(before.schemaOf(outline.type)),
          root_(after.schemaOf(outline.type)) {
        for (const FieldOutline& old : former.fields) {
            const auto kept = std::ranges::find(outline.fields, old.key, &FieldOutline::formerKey);
            const bool isKept = kept != outline.fields.end();
            fates_.push_back({old.key, isKept ? &*kept : nullptr,
                              isKept && (kept->kind != old.kind || kept->isList != old.isList)});
        }
    }

    Result<RecordPtr> migrate(const RecordPtr& record) const {
        if (!record->isEditable()) {
            return std::ranges::all_of(fates_, &Fate::leavesValuesAlone)
                       ? Result<RecordPtr>(record)
                       : Error{record->key.file() +
                               " must be repaired before its fields can be migrated."};
        }
        Json value = *record->value;
        for (const Fate& fate : fates_) {
            value.erase(fate.formerKey);
        }
        for (const Fate& fate : fates_) {
            const Json* old = findChild(*record->value, fate.formerKey);
            if (old != nullptr && fate.field != nullptr &&
                !value.emplace(fate.field->key, carried(fate, *old)).second) {
                return Error{record->key.file() + " already has a value under " +
                             inQuotes(fate.field->key) + "."};
            }
        }
        migrateFactors(value);
        for (const FieldOutline& field : outline_.fields) {
            if (field.isRequired && !value.contains("extends") && !value.contains(field.key)) {
                value[field.key] = startingValue(after_, nodeOf(field));
            }
        }
        return value == *record->value ? record : makeRecord(record->key, root_, std::move(value));
    }

    void findMisfits(const Record& record, std::vector<Location>& misfits) const {
        for (const FieldOutline& field : outline_.fields) {
            const Json* value = record.value ? findChild(*record.value, field.key) : nullptr;
            if (value != nullptr && !schema::accepts(nodeOf(field), *value)) {
                misfits.push_back({record.key, childPointer("", field.key)});
            }
        }
    }

private:
    const Node& nodeOf(const FieldOutline& field) const {
        return *schema::findProperty(root_.properties, field.key);
    }

    Json carried(const Fate& fate, const Json& old) const {
        return fate.isRetyped ? converted(schema::findProperty(oldRoot_.properties, fate.formerKey),
                                          nodeOf(*fate.field), old)
                              : old;
    }

    void migrateFactors(Json& value) const {
        const Json* old = findChild(value, "multiply");
        if (old == nullptr || !old->is_object() || old->empty()) {
            return;
        }
        Json factors = Json::object();
        for (const auto& factor : old->items()) {
            const std::string head = factor.key().substr(0, factor.key().find('.'));
            const auto fate = std::ranges::find(fates_, head, &Fate::formerKey);
            if (fate == fates_.end()) {
                factors[factor.key()] = factor.value();
            } else if (const FieldOutline* field = fate->field;
                       field != nullptr &&
                       (!fate->isRetyped || (!field->isList && isNumberKind(field->kind)))) {
                factors[field->key + factor.key().substr(head.size())] = factor.value();
            }
        }
        if (factors.empty()) {
            value.erase("multiply");
        } else {
            value["multiply"] = std::move(factors);
        }
    }

    const Project& after_;
    const TypeOutline& outline_;
    const Node& oldRoot_;
    const Node& root_;
    std::vector<Fate> fates_;
};

} // namespace

Result<Migration> changeType(const Project& project, const TypeOutline& outline) {
    const auto schema = schemaRecordFor(project, outline);
    if (!schema) {
        return schema.error();
    }
    const RecordKey key = (*schema)->key;
    const bool isNew = project.catalog().find(outline.type) == nullptr;
    Migration migration = {{(isNew ? "new type " : "change the fields of ") + outline.type,
                            {{key, project.find(key), *schema}}},
                           {}};
    const Project after = project.with(migration.changes.patches);
    const Migrator migrator(project, after, *outlineOfType(project, outline.type), outline);
    const auto records = project.records(outline.type);
    std::vector<Result<RecordPtr>> migrated(records.size(), RecordPtr());
    forEachIndexInParallel(records.size(), [&](std::size_t index) {
        migrated[index] = migrator.migrate(records[index]);
    });
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (!migrated[index]) {
            return migrated[index].error();
        }
        const RecordPtr& record = *migrated[index];
        if (record != records[index]) {
            migration.changes.patches.push_back({record->key, records[index], record});
        }
        migrator.findMisfits(*record, migration.misfits);
    }
    return migration;
}

Edit deleteType(const Project& project, const std::string& type) {
    if (schema::Catalog::isBuiltIn(type)) {
        return Error{inQuotes(type) + " is built in."};
    }
    std::vector<RecordKey> keys = {RecordKey::schemaFor(type)};
    for (const RecordPtr& record : project.records(type)) {
        keys.push_back(record->key);
    }
    return deleteAll(project, keys, "delete the type " + type);
}

} // namespace playbench::editor
