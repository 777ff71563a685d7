#include "editor/exchange/maps/reimport/map_job.h"

#include "editor/exchange/maps/map_fields.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/validator.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// Without the fields that `old` inherits or leaves to a default, where they say the same.
Json withoutImplied(const Project& project, const RecordPtr& old, Json value) {
    for (const Json& implied : {inheritedBy(project, old), *resolve(project, old).value}) {
        for (const auto& member : implied.items()) {
            if (!old->value->contains(member.key()) &&
                areEqual(findChild(value, member.key()), &member.value())) {
                value.erase(member.key());
            }
        }
    }
    return value;
}

} // namespace

std::string firstFewOf(const std::vector<std::string>& sentences) {
    constexpr std::size_t most = 8;
    std::string text;
    for (std::size_t index = 0; index < std::min(sentences.size(), most); ++index) {
        text.append(" ").append(sentences[index]).append(".");
    }
    return sentences.size() > most
               ? text + " There are " + std::to_string(sentences.size() - most) + " more."
               : text;
}

int Bids::highest(const std::string& key) const {
    const auto bid = highest_.find(key);
    return bid != highest_.end() ? bid->second : 0;
}

bool Bids::win(const std::string& key, int rank, bool isTaken) {
    if (rank > highest(key)) {
        highest_[key] = rank;
        isOutbid_ = isOutbid_ || isTaken;
    }
    return !isTaken && rank == highest(key);
}

MapJob::MapJob(const Project& into, std::filesystem::path from, const MapOptions& options)
    : project(into), file(std::move(from)), files(options.folder),
      prefersFile(options.prefersFile) {
    plan.changes.label = "import " + file.filename().string();
}

void MapJob::note(Severity severity, const std::string& code, const std::string& message) {
    if (noted_.insert(message).second) {
        plan.diagnostics.push_back({code, severity, message, {}, file.filename().string()});
    }
}

void MapJob::noteConflict(const std::string& place, const std::string& sentence) {
    ++plan.conflicts;
    note(Severity::Warning, "import-conflict",
         place + ": " + sentence +
             (prefersFile ? " The file's side was taken."
                          : " Playbench's side stays. To take the file's, use --prefer-file."));
}

void MapJob::noteMerge(const Record& record, const FieldMerge& merge) {
    const std::string place = record.key.name() + ": ";
    for (const std::string& sentence : merge.conflicts) {
        noteConflict(record.key.name(), sentence);
    }
    for (const std::string& sentence : merge.doubts) {
        note(Severity::Warning, "import-guess", place + sentence);
    }
    const std::string reason = place + "It has no record of an earlier import, so ";
    if (!merge.replaced.empty()) {
        note(Severity::Warning, "import-guess",
             reason + "the file decides where the two differ." + firstFewOf(merge.replaced) +
                 " Its former version is kept as " +
                 backUp(record.key.file(), record.bytes.value_or("")) + ".");
    }
    if (!merge.spared.empty()) {
        note(Severity::Warning, "import-guess",
             reason + "what the file lacks was kept." + firstFewOf(merge.spared));
    }
}

std::string MapJob::backUp(const std::string& path, const std::string& bytes) {
    const std::string copy = backupPathOf(path, bytes);
    if (std::ranges::count(plan.images, copy, &FileChange::file) == 0) {
        plan.images.push_back({copy, std::nullopt, bytes});
    }
    return copy;
}

Json MapJob::ownValue(const RecordPtr& record, const Json& fields) const {
    Json value = *record->value;
    value.erase(importField);
    const Json inherited = inheritedBy(project, record);
    for (const auto& member : inherited.items()) {
        if (fields.contains(member.key()) && member.key() != importField) {
            value.emplace(member.key(), member.value());
        }
    }
    return value;
}

std::pair<FieldMerge, const Json*> MapJob::startMerge(const MapBaseline& baseline,
                                                      const Json& fresh) const {
    const bool revisits = prefersFile && baseline.overruled.is_object() && baseline.value == fresh;
    const Json& base = revisits ? baseline.overruled : baseline.value;
    return {FieldMerge(prefersFile, base.empty()), base.empty() ? nullptr : &base};
}

bool MapJob::store(const RecordKey& key, Json value, const ImportMark& mark) {
    const RecordPtr old = project.find(key);
    Json former = old ? *old->value : Json::object();
    former.erase(importField);
    value = old ? withoutImplied(project, old, std::move(value)) : std::move(value);
    const bool isChanged = !old || former != value;
    // A new id alone is no reason to write the file.
    ImportMark present = ImportMark::of(old);
    present.id = mark.id;
    if (!isChanged && present == mark) {
        return false;
    }
    if (mark != ImportMark{mark.id}) {
        value[importField] = mark.toJson();
        value[importField]["id"] = key.id;
    }
    const schema::Node& root = project.schemaOf(key.type);
    for (const schema::Violation& violation : schema::validate(root, value)) {
        // A team's own required field is for the checks to ask for.
        if (violation.code == "out-of-range" || violation.code == "wrong-length") {
            throw BadMap("In what would be " + key.name() + violation.pointer + ": " +
                         violation.message);
        }
    }
    const RecordPtr record = makeRecord(key, root, std::move(value));
    if (record->bytes && record->bytes->size() > limits::fileBytes) {
        throw BadMap(key.file() + " would be past the limit of 64 MiB.");
    }
    plan.changes.patches.push_back({key, old, record});
    return isChanged;
}

MapBaseline nextBaseline(const MapBaseline& former, Json fresh, const FieldMerge& merge) {
    MapBaseline next = former;
    if (!merge.prefersFile() && (!merge.conflicts.empty() || !merge.spared.empty())) {
        next.overruled = former.value.is_object() ? former.value : Json::object();
    } else if (merge.prefersFile() || former.value != fresh) {
        next.overruled = Json();
    }
    next.value = std::move(fresh);
    return next;
}

std::set<std::string> imagesIn(const Json& record) {
    std::set<std::string> paths = {textOf(record, "image")};
    for (const char* key : {"layers", "tiles"}) {
        if (const Json* list = findChild(record, key)) {
            for (const Json& entry : *list) {
                paths.insert(textOf(entry, "image"));
            }
        }
    }
    paths.erase("");
    return paths;
}

std::string backupPathOf(const std::filesystem::path& file, const std::string& bytes) {
    constexpr std::size_t digits = 8;
    return ".playbench-replaced/" + file.stem().string() + "." +
           hashText(hashBytes(bytes)).substr(0, digits) + file.extension().string();
}

std::string numberedId(const std::string& stem, int number) {
    return number == 1 ? stem : stem + "_" + std::to_string(number);
}

} // namespace playbench::editor
