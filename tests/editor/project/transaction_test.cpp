#include "editor/merge/recovery.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/store/presence.h"
#include "editor/project/store/storage.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

namespace playbench::tests {
namespace {

using Files = std::map<std::string, std::string>;

/// Deletes a file, makes two, one of them in a new folder, and replaces two.
Project renamed(const Project& project) {
    return withFile(after(project, renameRecord(editor::ResolvedProject(project),
                                                {"enemies", "walker"}, "shambler")),
                    "quests/hunt", R"({"title": "Hunt"})");
}

std::pair<Files, Files> filesBeforeAndAfter() {
    const Sandbox sandbox;
    const Files before = sandbox.files();
    Project saved = survivors();
    must(saveProject(sandbox.path(), renamed(saved), saved));
    return {before, sandbox.files()};
}

/// Runs `work` in a process of its own, which is killed before that step. False if it ended first.
bool diesAt(int step, const std::function<Status(const editor::StepHook&)>& work) {
    const pid_t child = fork();
    if (child == 0) {
        _exit(work([&] { return step-- == 0 ? kill(getpid(), SIGKILL) : 0; }) ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (!WIFSIGNALED(status) && WEXITSTATUS(status) != 0) {
        qFatal("The work failed by itself.");
    }
    return WIFSIGNALED(status);
}

bool saveAndDieAt(const Sandbox& sandbox, int step) {
    Project saved = survivors();
    const Project edited = renamed(saved);
    return diesAt(step, [&](const editor::StepHook& hook) {
        return saveProject(sandbox.path(), edited, saved, hook);
    });
}

int stepAfterWhich(const std::string& fileExists) {
    const Sandbox sandbox;
    Project saved = survivors();
    int steps = 0;
    must(saveProject(sandbox.path(), renamed(saved), saved, [&] {
        steps += std::filesystem::exists(sandbox.path(fileExists)) ? 0 : 1;
        return 0;
    }));
    return steps;
}

void mustRunGit(const Sandbox& sandbox, const std::vector<QStringList>& commands) {
    for (const QStringList& words : commands) {
        if (const Finished run = runGit(sandbox, words); run.status != 0) {
            qFatal("%s", run.errors.c_str());
        }
    }
}

/// On the branch main, with the whole save on the branch done, and then killed halfway through it.
void killInARepository(const Sandbox& sandbox) {
    mustRunGit(sandbox, {{"init", "-b", "main"}});
    runProgram(sandbox, "playbench", {"setup", "project"});
    mustRunGit(sandbox, {{"add", "."}, {"commit", "-m", "Start"}, {"checkout", "-b", "done"}});
    Project saved = survivors();
    must(saveProject(sandbox.path(), renamed(saved), saved));
    mustRunGit(sandbox, {{"add", "."}, {"commit", "-m", "Rename"}, {"checkout", "main"}});
    saveAndDieAt(sandbox, stepAfterWhich("project/enemies/shambler.json"));
}

class TransactionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aSaveThatIsKilledAtAnyStepOpensAsTheOldOrTheNewProject() {
        const auto [oldFiles, newFiles] = filesBeforeAndAfter();
        std::set<bool> outcomes;
        for (int step = 0;; ++step) {
            const Sandbox sandbox;
            if (!saveAndDieAt(sandbox, step)) {
                break;
            }
            const Project opened = must(editor::loadProject(sandbox.path()));
            const bool isNew = opened.find({"enemies", "shambler"}) != nullptr;
            QVERIFY2(sandbox.files() == (isNew ? newFiles : oldFiles),
                     qPrintable(QString::number(step)));
            QCOMPARE(problemsOf(opened), "");
            outcomes.insert(isNew);
        }
        QCOMPARE(outcomes.size(), 2U);
    }

    void takingBackCanItselfBeKilledAtAnyStep() {
        const auto oldFiles = filesBeforeAndAfter().first;
        const int halfway = stepAfterWhich("project/enemies/shambler.json");
        bool wasKilled = true;
        for (int step = 0; wasKilled; ++step) {
            const Sandbox sandbox;
            QVERIFY(saveAndDieAt(sandbox, halfway));
            wasKilled = diesAt(step, [&](const editor::StepHook& hook) {
                return editor::recoverFiles(sandbox.path(), hook);
            });
            must(editor::loadProject(sandbox.path()));
            QVERIFY2(sandbox.files() == oldFiles, qPrintable(QString::number(step)));
            QVERIFY(wasKilled || step > 3);
        }
    }

    void aDiskThatFailsOnceOrForGoodAtAnyStepLosesNothing() {
        const auto [oldFiles, newFiles] = filesBeforeAndAfter();
        for (const bool staysBroken : {false, true}) {
            bool hasFailed = true;
            for (int step = 0; hasFailed; ++step) {
                const Sandbox sandbox;
                Project saved = survivors();
                int count = 0;
                const Status status = saveProject(sandbox.path(), renamed(saved), saved, [&] {
                    const int taken = count++;
                    return taken == step || (staysBroken && taken > step) ? ENOSPC : 0;
                });
                hasFailed = count > step;
                if (!status) {
                    PLAYBENCH_CONTAINS(status.error().message, "No space left");
                    QVERIFY(patchesBetween(saved, survivors()).empty());
                    QVERIFY(staysBroken || sandbox.files() == oldFiles);
                }
                must(editor::loadProject(sandbox.path()));
                QVERIFY2(sandbox.files() == (status ? newFiles : oldFiles),
                         qPrintable(QString::number(step)));
            }
        }
    }

    void aReadOnlyFileStopsTheWholeSave() {
        const Sandbox sandbox;
        const auto files = sandbox.files();
        std::filesystem::permissions(sandbox.path("project/wave_tables/main.json"),
                                     std::filesystem::perms::owner_read);
        Project saved = survivors();
        PLAYBENCH_CONTAINS(failureOf(saveProject(sandbox.path(), renamed(saved), saved)),
                           "main.json: it is read-only");
        QVERIFY(sandbox.files() == files);
    }

    void aFileThatSomeoneChangedAfterTheKillIsLeftAlone() {
        const Sandbox sandbox;
        QVERIFY(saveAndDieAt(sandbox, stepAfterWhich("project/enemies/shambler.json")));
        sandbox.write("project/enemies/shambler.json", "{}");
        must(editor::loadProject(sandbox.path()));
        QCOMPARE(sandbox.read("project/enemies/shambler.json"), "{}");
        QVERIFY(std::filesystem::exists(sandbox.path("project/enemies/walker.json")));
    }

    void halfASaveShowsToGitAndCannotBeCommitted() {
        const Sandbox sandbox;
        killInARepository(sandbox);
        PLAYBENCH_CONTAINS(runGit(sandbox, {"status", "--porcelain"}).output,
                           "UNFINISHED_SAVE.txt");
        PLAYBENCH_CONTAINS(runGit(sandbox, {"commit", "-a", "-m", "Half"}).errors,
                           "was interrupted");
        must(editor::loadProject(sandbox.path()));
        QCOMPARE(runGit(sandbox, {"status", "--porcelain", "--ignored"}).output, "");
    }

    void halfASaveThatWasCommittedIsFinishedHereAndAnErrorInAClone() {
        const Sandbox sandbox;
        killInARepository(sandbox);
        mustRunGit(sandbox, {{"add", "."},
                             {"-c", "core.hooksPath=none", "commit", "-m", "Half"},
                             {"clone", ".", "../clone"}});
        PLAYBENCH_CONTAINS(problemsOf(must(editor::loadProject(sandbox.path("clone")))),
                           "[unfinished-save]");
        must(editor::loadProject(sandbox.path()));
        mustRunGit(sandbox, {{"add", "."}});
        QCOMPARE(runGit(sandbox, {"diff", "done"}).output, "");
    }

    void recoveryLeavesWhatGitHasPutThereSince() {
        for (const QStringList& last : {QStringList{"merge", "done"},
                                        {"checkout", "done"},
                                        {"checkout", "done", "--", "."},
                                        {"status"}}) {
            const Sandbox sandbox;
            killInARepository(sandbox);
            mustRunGit(sandbox, {{"reset", "--hard"}, {"clean", "-fd"}, last});
            const std::string status = runGit(sandbox, {"status", "--porcelain"}).output;
            must(editor::loadProject(sandbox.path()));
            QCOMPARE(runGit(sandbox, {"status", "--porcelain", "--ignored"}).output, status);
        }
    }

    void aJournalCannotReachOutsideTheProject() {
        const Sandbox sandbox;
        sandbox.write("project/.playbench-replacing",
                      R"({"format": 1, "files": [{"file": "../a", "old": "", "new": ""}]})");
        PLAYBENCH_CONTAINS(failureOf(editor::loadProject(sandbox.path())), "is damaged");
    }

    void editsAreOfferedOnlyOnceTheirOwnerHasGone() {
        const Sandbox sandbox;
        const Project edited = withFile(renamed(survivors()), "enemies/torn", "\xFF{");
        auto own = editor::RecoveryFile::create(sandbox.path());
        must(own->write(patchesBetween(survivors(), edited)));
        QVERIFY(editor::RecoveryFile::findAbandoned(sandbox.path()).empty());
        own.reset();
        QVERIFY(editor::RecoveryFile::findAbandoned(sandbox.path("other")).empty());
        const auto found = editor::RecoveryFile::findAbandoned(sandbox.path());
        QCOMPARE(found.size(), 1U);
        QVERIFY(patchesBetween(survivors().with(must(found[0]->read())), edited).empty());
    }

    void twoEditorsSeeEachOtherAndLeaveNoTrace() {
        const Sandbox sandbox;
        const auto files = sandbox.files();
        {
            const editor::Presence first(sandbox.path());
            QVERIFY(first.others().empty());
            const editor::Presence second(sandbox.path());
            QCOMPARE(first.others().size(), 1U);
            PLAYBENCH_CONTAINS(second.others().at(0), std::to_string(getpid()));
        }
        QVERIFY(sandbox.files() == files);
    }
};

const Suite<TransactionTest> transactionSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "transaction_test.moc"
