#include "editor/exchange/workbooks/xlsx_reader.h"

#include "editor/exchange/workbooks/xlsx_cells.h"
#include "runtime/base/wording.h"

#include <QDir>

namespace playbench::editor {
namespace {

class XlsxReader {
public:
    explicit XlsxReader(Package& package) : package_(package) {}

    Result<std::vector<Worksheet>> read() {
        const auto outer = relationshipsOf("");
        if (!outer) {
            return outer.error();
        }
        const QString named = targetOfKind(*outer, "officeDocument");
        const QString book = named.isEmpty() ? "xl/workbook.xml" : named;
        if (book.endsWith(".bin")) {
            return Error{
                "It is a binary workbook (.xlsb), which cannot be read. Save it as .xlsx."};
        }
        Status done = package_.read(book, [&](XmlPart& xml) { readBook(xml); });
        const auto parts = done ? relationshipsOf(book) : done.error();
        done = parts ? readShared(*parts) : parts.error();
        for (const Tab& tab : tabs_) {
            done = done ? readTab(tab, *parts) : done;
        }
        return done ? Result<std::vector<Worksheet>>(builder_.take()) : done.error();
    }

private:
    struct Relationship {
        /// The last word of its type, which strict and transitional files share.
        QString kind;
        QString target;
    };
    using Relationships = std::map<QString, Relationship>;

    struct Tab {
        std::string name;
        bool isHidden = false;
        QString relationship;
    };

    static QString targetOfKind(const Relationships& all, const QString& kind) {
        const auto found =
            std::ranges::find(all, kind, [](const auto& entry) { return entry.second.kind; });
        return found != all.end() ? found->second.target : QString();
    }

    Result<Relationships> relationshipsOf(const QString& part) {
        const QString folder = part.left(part.lastIndexOf('/') + 1);
        const QString file = folder + "_rels/" + part.sliced(folder.size()) + ".rels";
        Relationships all;
        const auto add = [&](XmlPart& xml) {
            const QString target = xml.attribute(u"Target").toString().replace('\\', '/');
            const QString id = xml.attribute(u"Id").toString();
            const Relationship& added = all[id] = {
                xml.attribute(u"Type").toString().section('/', -1),
                QDir::cleanPath(target.startsWith('/') ? target.sliced(1) : folder + target)};
            xml.check(builder_.reserveText(id.size() + added.kind.size() + added.target.size() +
                                           sizeof added));
        };
        const auto addAll = [&](XmlPart& xml) { xml.forEach(u"Relationship", [&] { add(xml); }); };
        const Status done = package_.has(file) ? package_.read(file, addAll) : Done{};
        return done ? Result<Relationships>(std::move(all)) : done.error();
    }

    void readBook(XmlPart& xml) {
        if (!xml.is(u"workbook")) {
            xml.fail("It is an Office document, but no workbook.");
        }
        const auto addTab = [&] {
            const QStringView state = xml.attribute(u"state");
            const Tab& tab = tabs_.emplace_back(
                Tab{unescapeXlsx(xml.attribute(u"name").toString()).toStdString(),
                    state == u"hidden" || state == u"veryHidden", xml.attribute(u"id").toString()});
            xml.check(builder_.reserveText(tab.name.size() + tab.relationship.size() + sizeof tab));
        };
        xml.forEachChild([&] {
            if (xml.is(u"workbookPr")) {
                context_.countsFrom1904 = xml.flag(u"date1904");
            } else if (xml.is(u"calcPr")) {
                context_.asksToCalculate = xml.flag(u"fullCalcOnLoad");
            } else if (xml.is(u"sheets")) {
                xml.forEach(u"sheet", addTab);
            }
        });
    }

    /// Some programs name a list of strings or styles, and leave it out when it would be empty.
    Status readShared(const Relationships& parts) {
        const auto readAny = [&](const char* kind, const std::function<void(XmlPart&)>& visit) {
            const QString target = targetOfKind(parts, kind);
            return !target.isEmpty() && package_.has(target) ? package_.read(target, visit)
                                                             : Done{};
        };
        const Status strings = readAny("sharedStrings", [&](XmlPart& xml) {
            xml.forEach(u"si", [&] {
                const std::string& added = context_.strings.emplace_back(readXlsxString(xml));
                xml.check(builder_.reserveText(added.size()));
            });
        });
        return strings ? readAny("styles", [&](XmlPart& xml) { readStyles(xml); }) : strings;
    }

    void readStyles(XmlPart& xml) {
        std::map<int, NumberFormat> custom;
        std::vector<int> ids;
        const auto idOfFormat = [&] {
            xml.check(builder_.reserveText(sizeof(NumberFormat)));
            return xml.attribute(u"numFmtId").toInt();
        };
        xml.forEachChild([&] {
            if (xml.is(u"numFmts")) {
                xml.forEach(u"numFmt", [&] {
                    custom[idOfFormat()] = NumberFormat(xml.attribute(u"formatCode").toString());
                });
            } else if (xml.is(u"cellXfs")) {
                xml.forEach(u"xf", [&] { ids.push_back(idOfFormat()); });
            }
        });
        context_.formats.reserve(ids.size());
        for (const int id : ids) {
            const auto found = custom.find(id);
            context_.formats.push_back(found != custom.end() ? found->second
                                                             : NumberFormat::builtIn(id));
        }
    }

    Status readTab(const Tab& tab, const Relationships& parts) {
        const auto part = parts.find(tab.relationship);
        // Excel lists the code modules of an old workbook as hidden sheets with no part.
        if (part == parts.end() ? tab.isHidden && tab.relationship.isEmpty()
                                : part->second.kind != "worksheet") {
            return Done{};
        }
        if (part == parts.end()) {
            return Error{"It is damaged: the sheet " + inQuotes(tab.name) + " is missing."};
        }
        const auto readCells = [&](XmlPart& xml) { readXlsxCells(xml, context_, builder_); };
        Status done = builder_.startSheet(tab.name, tab.isHidden);
        done = done ? package_.read(part->second.target, readCells) : done;
        return done ? builder_.endSheet() : done;
    }

    Package& package_;
    WorkbookBuilder builder_;
    XlsxContext context_;
    std::vector<Tab> tabs_;
};

} // namespace

Result<std::vector<Worksheet>> readXlsx(Package& package) {
    return XlsxReader(package).read();
}

} // namespace playbench::editor
