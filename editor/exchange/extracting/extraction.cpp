#include "editor/exchange/extracting/extraction.h"

#include "editor/exchange/extracting/replaced_map.h"
#include "editor/exchange/extracting/table_extract.h"
#include "editor/exchange/links/linked_extract.h"
#include "editor/exchange/maps/tiled/writing/tiled_export.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"

namespace playbench::editor {

Result<Extraction> extractToFile(const Project& project, const LinkPaths& paths,
                                 const std::vector<RecordKey>& subjects,
                                 const std::function<Status(const ChangeSet&)>& storeLinks) {
    const std::string name = paths.file.string();
    const auto write = [&](const std::string& bytes) {
        return writeExtracted(project, paths, subjects, bytes, storeLinks);
    };
    if (subjects.size() != 1 || isExtractedAsWorkbook(name)) {
        const auto workbook = extractWorkbook(project, subjects, name);
        const Status written = workbook ? write(workbook->bytes) : workbook.error();
        return written ? Result<Extraction>(Extraction{workbook->records, workbook->warnings})
                       : written.error();
    }
    const RecordKey& subject = subjects.front();
    const auto kept = keepReplacedMap(project, paths.projectFolder, subject, paths.file);
    if (!kept) {
        return kept.error();
    }
    Status written = Done{};
    if (isTiledName(paths.file)) {
        written = extractTiledMap(project, paths.projectFolder, subject, paths.file);
    } else {
        const auto bytes = extractFile(project, subject, name);
        written = bytes ? write(*bytes) : bytes.error();
    }
    const std::size_t records = subject.id.empty() ? project.records(subject.type).size() : 1;
    return written ? Result<Extraction>(Extraction{records, *kept}) : written.error();
}

} // namespace playbench::editor
