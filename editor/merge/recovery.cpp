#include "editor/merge/recovery.h"

#include "editor/merge/entry_uses.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {
namespace {

constexpr int recoveryFormat = 1;

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
            "/playbench/recovery"};
}

QString prefixFor(const std::filesystem::path& folder) {
    return QString::fromStdString(hashText(hashBytes(folder.native()))) + "-";
}

/// As binary, because a broken file need not be text.
Json bytesOf(const RecordPtr& record) {
    return record && record->bytes ? Json::binary({record->bytes->begin(), record->bytes->end()})
                                   : Json();
}

RecordPtr recordOf(const RecordKey& key, const Json& bytes) {
    return bytes.is_null()
               ? nullptr
               : readRecord(key, {bytes.get_binary().begin(), bytes.get_binary().end()});
}

} // namespace

std::unique_ptr<RecoveryFile> RecoveryFile::create(const std::filesystem::path& folder) {
    recoveryFolder().mkpath(".");
    const QString name = prefixFor(folder) + QUuid::createUuid().toString(QUuid::Id128) + ".edits";
    return std::make_unique<RecoveryFile>(recoveryFolder().filesystemPath() / name.toStdString());
}

std::vector<std::unique_ptr<RecoveryFile>>
RecoveryFile::findAbandoned(const std::filesystem::path& folder) {
    std::vector<std::unique_ptr<RecoveryFile>> files;
    for (const QFileInfo& file : recoveryFolder().entryInfoList(
             {prefixFor(folder) + "*.edits"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        if (auto found = std::make_unique<RecoveryFile>(file.filesystemFilePath());
            found->lock_->isLocked()) {
            files.push_back(std::move(found));
        }
    }
    return files;
}

RecoveryFile::RecoveryFile(const std::filesystem::path& file)
    : file_(file), lock_(std::make_unique<QLockFile>(QFileInfo(file).filePath() + ".lock")) {
    // A lock goes stale when its program ends, and never by age.
    lock_->setStaleLockTime(0);
    lock_->tryLock(0);
}

RecoveryFile::~RecoveryFile() = default;

Status RecoveryFile::write(const std::vector<Patch>& patches) const {
    if (patches.empty()) {
        QFile::remove(file_);
        return Done{};
    }
    Json edits = {{"format", recoveryFormat}, {"records", Json::array()}};
    for (const Patch& patch : patches) {
        edits["records"].push_back({{"record", patch.key.name()},
                                    {"saved", bytesOf(patch.before)},
                                    {"edited", bytesOf(patch.after)}});
    }
    std::string bytes;
    Json::to_cbor(edits, bytes);
    return writeFileAtomically(file_, bytes);
}

Result<std::vector<Patch>> RecoveryFile::read() const {
    // Many records together may be past the limit for one file, so readFile would refuse them.
    QFile file(file_);
    const QByteArray bytes = file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    try {
        const Json edits = Json::from_cbor(bytes.begin(), bytes.end());
        if (edits.at("format") != recoveryFormat) {
            return Error{file_.string() + " was written by a newer Playbench."};
        }
        std::vector<Patch> patches;
        for (const Json& entry : edits.at("records")) {
            const RecordKey key = RecordKey::parse(entry.at("record").get<std::string>());
            patches.push_back(
                {key, recordOf(key, entry.at("saved")), recordOf(key, entry.at("edited"))});
        }
        return patches;
    } catch (const Json::exception&) {
        return Error{file_.string() + " is damaged."};
    }
}

std::vector<Patch> editsToKeep(const Project& saved, const Project& edited) {
    std::vector<Patch> patches = patchesBetween(saved, edited);
    std::set<RecordKey> named;
    for (const Patch& patch : patches) {
        if (patch.after) {
            std::ranges::copy(recordsWithNamedEntries(edited, *patch.after),
                              std::inserter(named, named.end()));
        }
    }
    for (const RecordKey& key : named) {
        if (const RecordPtr record = saved.find(key);
            record && holdTheSame(record, edited.find(key))) {
            patches.push_back({key, record, record});
        }
    }
    return patches;
}

std::vector<Patch> restoreEdits(const Project& present, const std::vector<Patch>& edits,
                                const Chooser& choose) {
    const Project saved = present.with(ChangeSet{"", edits}.inverted().patches);
    return mergeProjects(saved, present, present.with(edits), choose);
}

} // namespace playbench::editor
