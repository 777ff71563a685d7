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

Result<Mapping> mappingOf(Json settings) {
    if (!settings.contains("columns") && !settings.contains("format")) {
        settings = {{"columns", settings}};
    }
    if (const Json format = settings.value("format", Json(mappingFormat));
        format != mappingFormat) {
        return Error{
            "It has format " + format.dump() + ", and this version reads format 1." +
            (format.is_number() && format > mappingFormat ? " Use a newer Playbench." : "")};
    }
    Mapping mapping;
    std::vector<std::string> names = {"format"};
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

} // namespace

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
    const auto mapping = mappingOf(*text->value);
    return mapping ? mapping : Error{file.string() + ": " + mapping.error().message};
}

Status saveMapping(const std::filesystem::path& file, const Mapping& mapping) {
    nlohmann::ordered_json settings = {{"format", mappingFormat}};
    forEachSetting([&](const char* name, auto member) {
        if (mapping.*member != Mapping().*member) {
            settings[name] = mapping.*member;
        }
    });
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
    return base;
}

} // namespace playbench::editor
