#include "editor/project/refactor/search.h"

#include "editor/project/parallel.h"

#include <QString>

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

class Searcher {
public:
    explicit Searcher(const std::string& text) : wanted_(QString::fromStdString(text)) {}

    std::vector<Location> search(const Record& record) const {
        std::vector<Location> hits;
        if (matches(record.key.id) || (!record.value && matches(record.bytes.value_or("")))) {
            hits.push_back({record.key});
        }
        if (record.value && !record.key.isSchema()) {
            searchWithin({record.key}, *record.value, hits);
        }
        return hits;
    }

private:
    bool matches(const std::string& text) const {
        return QString::fromStdString(text).contains(wanted_, Qt::CaseInsensitive);
    }

    void searchWithin(const Location& place, const Json& group, std::vector<Location>& hits) const {
        for (const auto& member : group.items()) {
            const Json& value = member.value();
            const bool isHit =
                (group.is_object() && matches(member.key())) ||
                (!value.is_structured() &&
                 matches(value.is_string() ? value.get<std::string>() : value.dump()));
            if (isHit) {
                hits.push_back({place.key, childPointer(place.pointer, member.key())});
            }
            if (value.is_structured()) {
                searchWithin({place.key, childPointer(place.pointer, member.key())}, value, hits);
            }
        }
    }

    QString wanted_;
};

} // namespace

std::vector<Location> searchProject(const Project& project, const std::string& text,
                                    std::size_t most) {
    const std::vector<RecordPtr> records =
        text.empty() ? std::vector<RecordPtr>() : project.allRecords();
    const Searcher searcher(text);
    std::vector<std::vector<Location>> found(records.size());
    forEachIndexInParallel(records.size(), [&](std::size_t index) {
        found[index] = searcher.search(*records[index]);
    });
    std::vector<Location> hits;
    for (std::size_t index = 0; index < found.size() && hits.size() < most; ++index) {
        std::ranges::move(found[index], std::back_inserter(hits));
    }
    hits.resize(std::min(hits.size(), most));
    return hits;
}

} // namespace playbench::editor
