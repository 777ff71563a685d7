#include "editor/exchange/files/import.h"
#include "editor/project/cells/range_edits.h"
#include "editor/project/refactor/migration.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/store/storage.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

/// Makes edits of every kind, at random places.
class EditPicker {
public:
    static constexpr int kinds = 12;

    explicit EditPicker(std::uint32_t seed) : random_(seed) {}

    int below(std::size_t count) { return random_.bounded(static_cast<int>(count)); }

    editor::Edit make(const editor::ResolvedProject& resolved, int kind) {
        const Project& project = resolved.project();
        const auto records = below(2) == 0 ? project.allRecords()
                                           : std::vector(project.records("enemies").begin(),
                                                         project.records("enemies").end());
        const editor::RecordKey key = records[below(records.size())]->key;
        const std::string pointer = fieldIn(resolved, key);
        const std::string word = "w" + std::to_string(below(5));
        switch (kind) {
        case 0:
            return setField(project, key, pointer, below(2) == 0 ? Json(below(100)) : Json(word));
        case 1:
            return removeField(project, key, pointer);
        case 2:
            return duplicateEntry(project, {"wave_tables", "main"},
                                  "/waves/" + std::to_string(below(20)));
        case 3:
            return moveEntry(project, {"wave_tables", "main"}, "/waves/0", below(20));
        case 4:
            return duplicateRecord(project, key, word);
        case 5:
            return renameRecord(resolved, key, word);
        case 6:
            return deleteRecords(resolved, {key}, project.records(key.type).front()->key.id);
        case 7:
            return calculate(project, {{{"enemies", "odd"}, "/max_health"}, {key, pointer}},
                             {'*', 1.1});
        case 8:
            return setField(project, key, "/extends", project.records(key.type).back()->key.id);
        case 9:
            return replaceText(project, key, "{" + word);
        case 10: {
            const auto plan =
                planImport(project, "a.csv", "id,size\n" + word + ",4\n", {.type = "things"});
            return plan ? editor::Edit(plan->changes) : plan.error();
        }
        default: {
            const auto migration = changeType(
                project, {.type = key.type, .fields = {{.key = word, .isRequired = true}}});
            return migration ? editor::Edit(migration->changes) : migration.error();
        }
        }
    }

private:
    std::string fieldIn(const editor::ResolvedProject& resolved, const editor::RecordKey& key) {
        std::vector<std::string> pointers = {"/notes"};
        if (const Json* value = resolved.valueOf(key)) {
            schema::forEachField(resolved.project().schemaOf(key.type), *value,
                                 [&](const schema::Field& field) {
                                     if (!field.pointer.empty() && field.pointer != "/format") {
                                         pointers.push_back(field.pointer);
                                     }
                                 });
        }
        return pointers[below(pointers.size())];
    }

    QRandomGenerator random_;
};

class UndoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyEditsFollowedByUndoRestoreTheSameBytes() {
        const Sandbox sandbox;
        sandbox.write("project/enemies/odd.json",
                      "\xEF\xBB\xBF{\"max_health\":1.0,\r\n  \"name\":\"Odd\"}");
        const auto files = sandbox.files();
        Project saved = must(editor::loadProject(sandbox.path()));
        const Project original = saved;
        std::set<int> kindsDone;
        QVERIFY(rc::check([&](std::uint32_t seed) {
            EditPicker picker(seed);
            editor::Analysis analysis(original);
            std::vector<editor::ChangeSet> history;
            for (int step = 0; step < 6; ++step) {
                const int kind = picker.below(EditPicker::kinds);
                if (const editor::Edit edit = picker.make(analysis.resolved(), kind);
                    edit && !edit->patches.empty()) {
                    analysis.apply(history.emplace_back(*edit));
                    kindsDone.insert(kind);
                }
            }
            RC_ASSERT(
                bool(analysis.diagnostics() == editor::Analysis(analysis.project()).diagnostics()));
            must(saveProject(sandbox.path(), analysis.project(), saved));
            for (; !history.empty(); history.pop_back()) {
                analysis.apply(history.back().inverted());
            }
            must(saveProject(sandbox.path(), analysis.project(), saved));
            RC_ASSERT(bool(sandbox.files() == files));
            RC_ASSERT(bool(analysis.diagnostics() == editor::Analysis(original).diagnostics()));
        }));
        QCOMPARE(kindsDone.size(), EditPicker::kinds);
    }
};

const Suite<UndoTest> undoSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "undo_test.moc"
