#include "editor/exchange/sheets/mapping.h"

#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

constexpr int mappingFormat = 1;

/// Calls `visit` with each setting's name in a file, and its member.
template <class Visit>
void forEachSetting(Visit visit) {
    visit("type", &Mapping::type);
    visit("encoding", &Mapping::encoding);
    visit("delimiter", &Mapping::delimiter);
    visit("decimal", &Mapping::decimal);
    visit("table", &Mapping::table);
    visit("range", &Mapping::range);
    visit("records", &Mapping::records);
    visit("header_row", &Mapping::headerRow);
    visit("skip_rows", &Mapping::skipRows);
    visit("clear_blanks", &Mapping::clearBlanks);
    visit("fill_required", &Mapping::fillRequired);
    visit("create_missing", &Mapping::createMissing);
    visit("columns", &Mapping::columns);
}

Result<Mapping> settingsIn(const Json& settings, std::vector<std::string> names) {
    Mapping mapping;
    if (!settings.is_object()) {
        return Error{"Settings are a group of fields in { }."};
    }
    try {
        forEachSetting([&](const char* name, auto member) {
            names.emplace_back(name);
            mapping.*member = settings.value(name, mapping.*member);
        });
    } catch (const Json::exception&) {
        return Error{inQuotes(names.back()) + " has the wrong kind of value."};
    }
    for (const auto& setting : settings.items()) {
        if (std::ranges::count(names, setting.key()) == 0) {
            return Error{"There is no setting " + inQuotes(setting.key()) + "." +
                         didYouMean(setting.key(), names)};
        }
    }
    return mapping;
}

void putSettings(nlohmann::ordered_json& settings, const Mapping& mapping) {
    forEachSetting([&](const char* name, auto member) {
        if (mapping.*member != Mapping().*member) {
            settings[name] = mapping.*member;
        }
    });
    for (const Mapping& table : mapping.tables) {
        putSettings(settings["tables"].emplace_back(nlohmann::ordered_json::object()), table);
    }
}

Result<Mapping> mappingOfFile(Json settings) {
    if (!settings.contains("columns") && !settings.contains("format") &&
        !(settings.contains("tables") && settings["tables"].is_array())) {
        settings = {{"columns", settings}};
    }
    if (const Json format = settings.value("format", Json(mappingFormat));
        format != mappingFormat) {
        return Error{
            "It has format " + format.dump() + ", and this version reads format 1." +
            (format.is_number() && format > mappingFormat ? " Use a newer Playbench." : "")};
    }
    return mappingFromJson(settings);
}

} // namespace

bool Mapping::clears(const std::string& record, const std::string& pointer) const {
    return clearBlanks || (formerlyFilled && formerlyFilled->contains(record) &&
                           formerlyFilled->at(record).contains(pointer));
}

Json mappingAsJson(const Mapping& mapping) {
    auto settings = nlohmann::ordered_json::object();
    putSettings(settings, mapping);
    return settings;
}

Result<Mapping> mappingFromJson(const Json& settings) {
    auto mapping = settingsIn(settings, {"format", "tables"});
    const Json tables = mapping ? settings.value("tables", Json::array()) : Json::array();
    if (!tables.is_array()) {
        return Error{"'tables' has the wrong kind of value."};
    }
    for (const Json& table : tables) {
        const auto own = settingsIn(table, {});
        if (!own) {
            return Error{"Table " + std::to_string(mapping->tables.size() + 1) + ": " +
                         own.error().message};
        }
        mapping->tables.push_back(*own);
    }
    return mapping;
}

Result<Mapping> loadMapping(const std::filesystem::path& file) {
    auto bytes = readFile(file);
    if (!bytes) {
        return bytes.error();
    }
    const RecordPtr text = readRecord({}, std::move(*bytes));
    if (!text->faults.empty()) {
        const Diagnostic& fault = text->faults.front();
        return Error{file.string() + ", line " + std::to_string(fault.position.line) + ": " +
                     fault.message};
    }
    const auto mapping = mappingOfFile(*text->value);
    return mapping ? mapping : Error{file.string() + ": " + mapping.error().message};
}

Status saveMapping(const std::filesystem::path& file, const Mapping& mapping) {
    nlohmann::ordered_json settings = {{"format", mappingFormat}};
    putSettings(settings, mapping);
    return writeFileAtomically(file,
                               settings.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

Mapping combined(Mapping base, const Mapping& over) {
    auto columns = over.columns;
    columns.merge(base.columns);
    forEachSetting([&](const char* /*name*/, auto member) {
        if (over.*member != Mapping().*member) {
            base.*member = over.*member;
        }
    });
    base.columns = std::move(columns);
    if (!over.tables.empty()) {
        base.tables = over.tables;
    }
    return base;
}

} // namespace playbench::editor
