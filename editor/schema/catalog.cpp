#include "editor/schema/catalog.h"

#include "runtime/content/loader.h"

#include <QDir>
#include <QResource>

namespace playbench::schema {

std::shared_ptr<const Catalog> Catalog::builtIn() {
    static const std::shared_ptr<const Catalog> shared = [] {
        std::map<std::string, std::string> files;
        for (const QFileInfo& file : QDir(":/schemas").entryInfoList()) {
            files[file.fileName().toStdString()] =
                QResource(file.filePath()).uncompressedData().toStdString();
        }
        auto catalog = std::make_shared<Catalog>();
        const auto compiled = compile(files);
        assert(compiled && "a built-in schema does not compile");
        catalog->schemas_ = *compiled;
        for (const content::RecordType& type : content::recordTypes()) {
            const std::string name(type.name);
            catalog->types_.push_back({name, compiled->roots.at(name + ".schema.json")});
        }
        return catalog;
    }();
    return shared;
}

std::string Catalog::singular(std::string_view type) const {
    const Node* node = find(type);
    return node != nullptr && !node->singular.empty() ? node->singular : std::string(type);
}

} // namespace playbench::schema
