#include "editor/exchange/json/castle_model.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/refactor/type_outline.h"
#include "runtime/base/wording.h"

#include <QStringList>

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// What the columns belong to, which decides the keys that they cannot have.
enum class Owner : std::uint8_t { Record, Entry, Case };

bool isReservedKey(const CastleColumn& column, const std::string& key, Owner owner) {
    const bool isNotes = key == "notes" && column.kind == CastleKind::Text;
    return owner == Owner::Case ? key == "kind"
                                : owner == Owner::Record && isCommonField(key) && !isNotes;
}

void giveKeys(CastleColumns& columns, Owner owner) {
    std::set<std::string> taken;
    const auto ids = std::ranges::find(columns, CastleKind::Id, &CastleColumn::kind);
    if (owner == Owner::Record && ids != columns.end()) {
        ids->key = *taken.insert("id").first;
    }
    for (CastleColumn& column : columns) {
        for (int number = 1; column.key.empty(); ++number) {
            const std::string key = column.name + (number == 1 ? "" : "_" + std::to_string(number));
            if (!isReservedKey(column, key, owner) && taken.insert(lowerCase(key)).second) {
                column.key = key;
            }
        }
    }
}

/// A type is written as its number and, after a colon, its target or its choices.
void setType(CastleColumn& column, const std::string& written) {
    const std::size_t colon = std::min(written.find(':'), written.size());
    const auto last = static_cast<std::size_t>(CastleKind::Unknown);
    column.kind =
        static_cast<CastleKind>(std::min(stepIndex(written.substr(0, colon)).value_or(last), last));
    const std::string argument = written.substr(std::min(colon + 1, written.size()));
    if (column.kind == CastleKind::Enumeration || column.kind == CastleKind::Flags) {
        for (const QString& choice : QString::fromStdString(argument).split(',')) {
            column.choices.push_back(choice.toStdString());
        }
    } else {
        column.target = argument;
    }
}

class ModelReader {
public:
    explicit ModelReader(const Json& file) {
        for (const Json& sheet : listIn(file, "sheets")) {
            for (const Json& column : listIn(sheet, "columns")) {
                types_[textOf(sheet, "name") + "@" + textOf(column, "name")] =
                    textOf(column, "typeStr");
            }
        }
    }

    Result<CastleColumns> columnsOf(const Json& declared, const std::string& name, Owner owner) {
        constexpr std::size_t mostColumns = 2000;
        if (declared.size() > mostColumns) {
            return Error{inQuotes(name) + " has more than the limit of 2,000 columns."};
        }
        CastleColumns columns;
        for (const Json& written : declared) {
            CastleColumn& column = columns.emplace_back(CastleColumn{textOf(written, "name")});
            // A column may take its type, and its own columns, from another one.
            const std::string shared = textOf(written, "structRef");
            const std::string type = shared.empty() ? textOf(written, "typeStr") : types_[shared];
            if (column.name.empty() || type.empty()) {
                return Error{"Column " + std::to_string(columns.size()) + " of " + inQuotes(name) +
                             " has no name or no type."};
            }
            setType(column, type);
            if (column.hasSheet()) {
                column.target = shared.empty() ? name + "@" + column.name : shared;
            }
            column.documentation = textOf(written, "documentation");
            column.isLocalized = textOf(written, "kind") == "localizable";
            column.isScript = textOf(written, "kind") == "script";
        }
        giveKeys(columns, owner);
        return columns;
    }

private:
    /// By "sheet@column".
    std::map<std::string, std::string> types_;
};

Status checkTargets(const CastleModel& model, const CastleColumns& columns,
                    const std::string& name) {
    for (const CastleColumn& column : columns) {
        if ((column.hasSheet() && !model.sheets.contains(column.target)) ||
            (column.kind == CastleKind::Custom && !model.customTypes.contains(column.target))) {
            return Error{"The column " + inQuotes(column.name) + " of " + inQuotes(name) +
                         " needs " + inQuotes(column.target) + ", which the file lacks."};
        }
    }
    return Done{};
}

Status checkTargets(const CastleModel& model) {
    for (const auto& [name, columns] : model.sheets) {
        if (const Status sound = checkTargets(model, columns, name); !sound) {
            return sound.error();
        }
    }
    for (const auto& [name, cases] : model.customTypes) {
        for (const CastleCase& one : cases) {
            if (const Status sound = checkTargets(model, one.arguments, name); !sound) {
                return sound.error();
            }
        }
    }
    return Done{};
}

} // namespace

bool CastleColumn::hasSheet() const {
    return kind == CastleKind::List || kind == CastleKind::Properties ||
           kind == CastleKind::Polymorph;
}

const Json& listIn(const Json& object, std::string_view key) {
    static const Json none = Json::array();
    const Json* list = object.is_object() ? findChild(object, key) : nullptr;
    return list != nullptr && list->is_array() ? *list : none;
}

Result<CastleModel> readCastleModel(const Json& file) {
    ModelReader reader(file);
    CastleModel model;
    for (const Json& sheet : listIn(file, "sheets")) {
        const std::string name = textOf(sheet, "name");
        const Owner owner = name.find('@') == std::string::npos ? Owner::Record : Owner::Entry;
        auto columns = reader.columnsOf(listIn(sheet, "columns"), name, owner);
        if (!columns) {
            return columns.error();
        }
        if (findValue(sheet, "/props/level") != nullptr) {
            model.levelSheets.insert(name);
        }
        if (name.empty() || !model.sheets.emplace(name, std::move(*columns)).second) {
            return Error{name.empty() ? "A sheet has no name."
                                      : "Two sheets are named " + inQuotes(name) + "."};
        }
    }
    for (const Json& type : listIn(file, "customTypes")) {
        std::vector<CastleCase>& cases = model.customTypes[textOf(type, "name")];
        for (const Json& one : listIn(type, "cases")) {
            auto arguments =
                reader.columnsOf(listIn(one, "args"), textOf(one, "name"), Owner::Case);
            if (!arguments) {
                return arguments.error();
            }
            cases.push_back({textOf(one, "name"), std::move(*arguments)});
        }
    }
    const Status sound = checkTargets(model);
    return sound ? Result<CastleModel>(std::move(model)) : sound.error();
}

} // namespace playbench::editor
