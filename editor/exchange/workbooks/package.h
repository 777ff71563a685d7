#pragma once

#include "editor/exchange/progress.h"

#include <QXmlStreamReader>

#include <functional>
#include <map>
#include <optional>

struct zip;

namespace playbench::editor {

/// One XML file of a package, read once from start to end. After a failure it seems to have ended.
class XmlPart {
public:
    explicit XmlPart(QIODevice& device) : xml_(&device) {}

    /// Calls `visit` at the start of each child of the present element, and skips whatever `visit`
    /// leaves unread of it. `visitText` gets the text between the children.
    template <class Visit, class VisitText>
    void forEachChild(const Visit& visit, const VisitText& visitText) {
        const int depth = depth_;
        while (depth_ >= depth && advance()) {
            if (xml_.isStartElement() && depth_ == depth + 1) {
                visit();
            } else if (xml_.isCharacters() && depth_ == depth) {
                visitText(xml_.text());
            }
        }
    }

    template <class Visit>
    void forEachChild(const Visit& visit) {
        forEachChild(visit, [](QStringView /*text*/) {});
    }

    /// As forEachChild, for the children with this name only.
    template <class Visit>
    void forEach(QStringView name, const Visit& visit) {
        forEachChild([&] {
            if (is(name)) {
                visit();
            }
        });
    }

    /// Of the present element, whatever its prefix.
    bool is(QStringView name) const { return xml_.name() == name; }
    QStringView space() const { return xml_.namespaceUri(); }
    /// Reads to the end of the present element.
    QString text();
    /// Empty if it is absent. Without `space`, of any namespace. It lasts until more is read.
    QStringView attribute(QStringView name, QStringView space = {}) const;
    /// Whether the attribute is "1" or "true".
    bool flag(QStringView name) const;

    /// Ends the reading. The first failure counts.
    void fail(const std::string& message);
    void check(const Status& status);
    /// Fails if a text that is gathered from pieces has grown past the limit for one cell.
    bool checkLength(qsizetype length);

private:
    friend class Package;

    bool advance();
    /// Is told what the XML reader is about to get.
    void admit(std::string_view bytes);

    QXmlStreamReader xml_;
    QXmlStreamAttributes attributes_;
    int depth_ = 0;
    /// What has been unpacked since the latest tag or text ended.
    std::size_t bytesInToken_ = 0;
    std::size_t equalSignsInToken_ = 0;
    std::optional<Error> failure_;
};

/// The ZIP archive of an XLSX or ODS file. Names match in any case, as Excel matches them.
class Package {
public:
    /// `bytes` must outlive it. One that would unpack past the limit is refused unread.
    static Result<Package> open(const std::string& bytes, const Progress& progress);

    bool has(const QString& name) const;

    /// Calls `visit` at the start of the part's root element. The part is unpacked piece by piece.
    Status read(const QString& name, const std::function<void(XmlPart&)>& visit);

private:
    struct Entry {
        std::size_t index = 0;
        std::size_t size = 0;
    };

    Package() = default;

    std::shared_ptr<::zip> archive_;
    std::map<QString, Entry> entries_;
    Progress progress_;
    std::size_t totalBytes_ = 0;
    std::size_t readBytes_ = 0;
};

} // namespace playbench::editor
