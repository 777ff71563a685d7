#pragma once

#include "runtime/content/content.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <initializer_list>
#include <limits>

/// What the generated loaders are made of. Designers get their messages from the editor's checks;
/// these only keep a damaged or foreign bundle away from the simulation.
namespace playbench::content {

/// What a field's schema demands of its value.
struct Rule {
    /// The default as JSON text, so that bundles from before a field existed still load.
    std::string_view fallback = {};
    double lowest = -1e12;
    double highest = 1e12;
    std::size_t fewestEntries = 0;
    /// A formula's variables, separated by spaces.
    std::string_view scope = {};
};

inline double justAbove(double bound) {
    return std::nextafter(bound, std::numeric_limits<double>::max());
}

/// Reads one record, and keeps the first failure.
class Loader {
public:
    explicit Loader(const Content& content) : content_(content) {}

    /// "<pointer>: <cause>"
    const std::optional<std::string>& failure() const { return failure_; }
    void fail(const std::string& cause);

    /// Runs `read`, and puts `step` into the pointer of a failure that it causes.
    template <class Read>
    void within(std::string_view step, Read read) {
        if (failure_) {
            return;
        }
        read();
        if (failure_) {
            failure_ = childPointer("", step) + *failure_;
        }
    }

    bool expect(bool holds, std::string_view what);
    bool expectObject(const Json& json) { return expect(json.is_object(), "an object"); }
    int choice(const Json& json, std::initializer_list<std::string_view> choices);
    int kind(const Json& json, std::initializer_list<std::string_view> kinds, bool isOpen);
    int slotOf(int typeIndex, const std::string& id);
    void link(script::Mention& mention);
    void link(script::Expression& expression);

private:
    const Content& content_;
    std::optional<std::string> failure_;
};

void read(Loader& loader, const Json& json, bool& out, const Rule& rule);
void read(Loader& loader, const Json& json, int& out, const Rule& rule);
void read(Loader& loader, const Json& json, double& out, const Rule& rule);
void read(Loader& loader, const Json& json, std::string& out, const Rule& rule);
void read(Loader& loader, const Json& json, Color& out, const Rule& rule);
void read(Loader& loader, const Json& json, Jump& out, const Rule& rule);
void read(Loader& loader, const Json& json, TileRows& out, const Rule& rule);
void read(Loader& loader, const Json& json, WallRows& out, const Rule& rule);
void read(Loader& loader, const Json& json, Formula& out, const Rule& rule);
void read(Loader& loader, const Json& json, Condition& out, const Rule& rule);
void read(Loader& loader, const Json& json, script::Actions& out, const Rule& rule);
void read(Loader& loader, const Json& json, script::TriggerEvent& out, const Rule& rule);

template <class Def>
void read(Loader& loader, const Json& json, Ref<Def>& out, const Rule& /*rule*/) {
    if (loader.expect(json.is_string(), "an id")) {
        out.slot = loader.slotOf(Def::typeIndex, json.get_ref<const std::string&>());
    }
}

template <class Def, class Number>
void read(Loader& loader, const Json& json, NumbersById<Def, Number>& out, const Rule& rule) {
    if (!loader.expectObject(json)) {
        return;
    }
    for (const auto& member : json.get_ref<const Json::object_t&>()) {
        loader.within(member.first, [&] {
            out.push_back({{loader.slotOf(Def::typeIndex, member.first)}});
            read(loader, member.second, out.back().number, rule);
        });
    }
}

template <class Entry>
void read(Loader& loader, const Json& json, std::vector<Entry>& out, const Rule& rule) {
    if (!loader.expect(json.is_array(), "a list") ||
        !loader.expect(json.size() >= rule.fewestEntries, "a longer list")) {
        return;
    }
    for (const Json& entry : json) {
        loader.within(std::to_string(out.size()),
                      [&] { read(loader, entry, out.emplace_back(), rule); });
    }
}

template <class Value>
void readField(Loader& loader, const Json& object, std::string_view key, Value& out,
               const Rule& rule) {
    loader.within(key, [&] {
        if (const Json* value = findChild(object, key)) {
            read(loader, *value, out, rule);
        } else if (loader.expect(!rule.fallback.empty(), "a value")) {
            read(loader, *parseJson(rule.fallback).value, out, rule);
        }
    });
}

template <class Value>
void readField(Loader& loader, const Json& object, std::string_view key, std::optional<Value>& out,
               const Rule& rule) {
    if (findChild(object, key) != nullptr) {
        readField(loader, object, key, out.emplace(), rule);
    }
}

template <class Def>
std::shared_ptr<const void> loadRecord(Loader& loader, const Json& json) {
    auto def = std::make_shared<Def>();
    read(loader, json, *def, Rule{});
    return def;
}

template <class Def>
std::shared_ptr<const void> refsTo(const std::vector<int>& slots) {
    auto refs = std::make_shared<std::vector<Ref<Def>>>();
    refs->reserve(slots.size());
    for (const int slot : slots) {
        refs->push_back({slot});
    }
    return refs;
}

struct RecordType {
    std::string_view name;
    std::shared_ptr<const void> (*load)(Loader&, const Json&) = nullptr;
    std::shared_ptr<const void> (*refsTo)(const std::vector<int>&) = nullptr;
};

/// Generated. A definition's `typeIndex` is its position here.
const std::vector<RecordType>& recordTypes();

} // namespace playbench::content
