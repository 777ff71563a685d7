#include "editor/project/resolve.h"

#include "editor/project/conflict_notes.h"
#include "editor/project/import_mark.h"
#include "editor/schema/compiling/team_schemas.h"
#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;

Diagnostic faultAt(const std::string& pointer, const std::string& code,
                   const std::string& message) {
    return {.code = code, .message = message, .pointer = pointer};
}

void followChain(const Project& project, Resolved& resolved) {
    auto& chain = resolved.chain;
    const RecordKey key = chain.front()->key;
    while (const RecordPtr base =
               project.find({key.type, textOf(*chain.back()->value, "extends")})) {
        if (std::ranges::count(chain, base) != 0) {
            // Every member of a circle finds it; only the first reports it.
            if (base->key == key && std::ranges::min(chain, {}, &Record::key) == base) {
                resolved.faults.push_back(faultAt(
                    "/extends", "extends-cycle",
                    inQuotes(key.id) + " extends itself" +
                        (chain.size() > 1 ? ", through " + inQuotes(chain[1]->key.id) : "") + "."));
            }
            return;
        }
        if (std::ssize(chain) > limits::nesting) {
            resolved.faults.push_back(faultAt(
                "/extends", "limit", "The chain of 'extends' is longer than the limit of 64."));
            return;
        }
        if (!base->value || !base->value->is_object()) {
            return;
        }
        chain.push_back(base);
    }
}

bool mergesWith(const Node& node, const Json& base, const Json& own) {
    const Shape shape = schema::shapeOf(node);
    const bool sameKind = !own.contains("kind") || textOf(own, "kind") == textOf(base, "kind");
    return base.is_object() && own.is_object() &&
           (shape == Shape::Object || (shape == Shape::Variant && sameKind));
}

void merge(const Node* node, Json& base, const Json& own) {
    if (node == nullptr || !mergesWith(*node, base, own)) {
        base = own;
        return;
    }
    for (const auto& member : own.items()) {
        const Node* child = schema::childOf(*node, base, member.key());
        merge(child, base[member.key()], member.value());
    }
}

/// Puts a value where the defaults would, along with the groups around it.
void assign(Json& value, const Json& filled, const std::string& pointer, Json number) {
    Json* inner = &value;
    const Json* model = &filled;
    for (const std::string& step : pointerSteps(pointer)) {
        model = findChild(*model, step);
        if (inner->is_array()) {
            inner = &(*inner)[stepIndex(step).value_or(0)];
        } else {
            inner = &inner->emplace(step, *model).first.value();
        }
    }
    *inner = std::move(number);
}

std::vector<std::string> scalablePaths(const Node& root, const Json& filled) {
    std::vector<std::string> paths;
    schema::forEachField(root, filled, [&](const schema::Field& field) {
        const Shape shape = schema::shapeOf(field.node);
        if (shape == Shape::Number || shape == Shape::Formula) {
            paths.push_back(field.pointer.substr(1));
            std::ranges::replace(paths.back(), '/', '.');
        }
    });
    return paths;
}

/// A value that is wrong already stays as it is, so that its message shows what was typed.
Json scaled(const Node& node, const Json& value, const Json& factor) {
    if (value.is_number()) {
        const double product =
            std::clamp(value.get<double>() * factor.get<double>(), -1e300, 1e300);
        return numberJson(node.types == schema::types::integer ? std::round(product) : product);
    }
    const auto script = schema::parseScript(node, value);
    return script && *script ? Json("(" + value.get<std::string>() + ") * " + factor.dump())
                             : value;
}

std::vector<Diagnostic> applyFactors(const Node& root, Json& value) {
    // Each suggestion reads every path.
    constexpr std::size_t mostSuggestions = 10;
    const Json* factors = findChild(value, "multiply");
    if (factors == nullptr || !factors->is_object()) {
        return {};
    }
    Json filled = value;
    schema::fillDefaults(root, filled);
    std::vector<Diagnostic> faults;
    std::vector<std::string> paths = scalablePaths(root, filled);
    std::erase_if(paths, [](const std::string& path) { return path.starts_with("multiply."); });
    std::ranges::sort(paths);
    for (const auto& entry : factors->items()) {
        const std::string pointer = pointerOfPath(entry.key());
        if (!std::ranges::binary_search(paths, entry.key())) {
            faults.push_back(faultAt(
                childPointer("/multiply", entry.key()), "unknown-field",
                "There is no number or formula " + inQuotes(entry.key()) + " to multiply." +
                    (faults.size() < mostSuggestions ? didYouMean(entry.key(), paths) : "")));
            faults.back().inKey = true;
        } else if (const Json* old = findValue(filled, pointer);
                   old != nullptr && entry.value().is_number()) {
            assign(value, filled, pointer,
                   scaled(*schema::nodeAt(root, filled, pointer), *old, entry.value()));
        }
    }
    return faults;
}

/// A list replaces the one that it extends, so nothing inside it is inherited.
bool hasListAround(const Json& value, std::string pointer) {
    for (; !pointer.empty(); pointer = parentPointer(pointer)) {
        if (const Json* outer = findValue(value, pointer); outer != nullptr && outer->is_array()) {
            return true;
        }
    }
    return false;
}

/// The merged value of a chain, without defaults.
Json fold(const Node& root, std::span<const RecordPtr> chain, std::vector<Diagnostic>& faults) {
    if (chain.empty()) {
        return Json::object();
    }
    std::vector<Diagnostic> reportedByTheBase;
    Json value = fold(root, chain.subspan(1), reportedByTheBase);
    for (const char* own : schema::commonFields) {
        value.erase(own);
    }
    value.erase(importField);
    merge(&root, value, *chain.front()->value);
    removeConflictNotes(value);
    std::ranges::move(applyFactors(root, value), std::back_inserter(faults));
    return value;
}

} // namespace

Resolved resolve(const Project& project, const RecordPtr& record) {
    Resolved resolved{nullptr, {record}, {}};
    if (record->value) {
        const Node& root = project.schemaOf(record->key.type);
        resolved.faults = conflictFaults(*record->value);
        followChain(project, resolved);
        Json value = fold(root, resolved.chain, resolved.faults);
        schema::fillDefaults(root, value);
        resolved.value = std::make_shared<const Json>(std::move(value));
    }
    return resolved;
}

Json inheritedBy(const Project& project, const RecordPtr& record) {
    Resolved resolved{nullptr, {record}, {}};
    followChain(project, resolved);
    return fold(project.schemaOf(record->key.type), std::span(resolved.chain).subspan(1),
                resolved.faults);
}

Json standingAlone(const Project& project, const RecordPtr& record) {
    Resolved resolved{nullptr, {record}, {}};
    followChain(project, resolved);
    Json value = fold(project.schemaOf(record->key.type), resolved.chain, resolved.faults);
    value.erase("extends");
    value.erase("multiply");
    return value;
}

Origin originOf(const Resolved& resolved, const std::string& pointer) {
    std::string path = pointer.substr(pointer.empty() ? 0 : 1);
    std::ranges::replace(path, '/', '.');
    const std::string factor = childPointer("/multiply", path);
    const Json* value = resolved.value ? findValue(*resolved.value, pointer) : nullptr;
    std::optional<Origin> scaler;
    for (const RecordPtr& record : resolved.chain) {
        if (!scaler && record->value && findValue(*record->value, factor) != nullptr) {
            scaler = {record, factor};
        }
        if (const Json* own = record->value ? findValue(*record->value, pointer) : nullptr) {
            const bool wasScaled =
                scaler && scaler->record != record && value != nullptr && *own != *value;
            return wasScaled ? *scaler : Origin{record, pointer};
        }
        if (record->value && hasListAround(*record->value, pointer)) {
            return scaler.value_or(Origin{record, pointer});
        }
    }
    return scaler.value_or(Origin{resolved.chain.front(), pointer});
}

std::string pointerOfPath(std::string_view path) {
    if (path.starts_with('/')) {
        return std::string(path);
    }
    std::string pointer = childPointer("", path);
    std::ranges::replace(pointer, '.', '/');
    return pointer;
}

std::string pathOfPointer(std::string_view pointer) {
    if (pointer.empty() || pointer.find_first_of(".~") != std::string_view::npos) {
        return std::string(pointer);
    }
    std::string path(pointer.substr(1));
    std::ranges::replace(path, '/', '.');
    return path;
}

} // namespace playbench::editor
