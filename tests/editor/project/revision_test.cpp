#include "editor/project/store/revisions/revision.h"
#include "tests/support/suite.h"

#include <QCryptographicHash>

namespace playbench::tests {
namespace {

/// A small project in the folder "game" of a repository.
class Studio {
public:
    Studio() {
        std::filesystem::remove_all(sandbox_.path());
        write("game/project.json", R"({"format": 1, "name": "Game"})");
        write("game/enemies/rat.json", rat);
        git({"init", "-b", "main"});
    }

    static constexpr auto rat = "{\"name\": \"Rät\"}\n";

    const Sandbox& sandbox() const { return sandbox_; }
    std::filesystem::path path(const std::string& name) const { return sandbox_.path() / name; }
    void write(const std::string& name, const std::string& bytes) const {
        sandbox_.write("project/" + name, bytes);
    }
    void link(const std::string& name, const std::filesystem::path& target) const {
        std::filesystem::create_symlink(target, path(name));
    }

    void git(const QStringList& arguments) const {
        if (const Finished run = runGit(sandbox_, arguments); run.status != 0) {
            qFatal("%s", run.errors.c_str());
        }
    }
    void commit(const QString& folder = ".") const {
        git({"-C", folder, "add", "-A"});
        git({"-C", folder, "commit", "-m", "Work"});
    }

    Result<Project> load(const std::string& revision = "HEAD") const {
        return editor::loadRevision(path("game"), revision);
    }
    /// The bytes of a record, or why the revision cannot be read.
    std::string bytesOf(const std::string& name, const std::string& revision = "HEAD") const {
        const auto project = load(revision);
        const auto record = project ? project->find(editor::RecordKey::parse(name)) : nullptr;
        return record ? record->bytes.value_or("") : failureOf(project);
    }

private:
    Sandbox sandbox_;
};

class RevisionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void linksLeadToWhatTheRevisionHas() {
        const Studio studio;
        studio.write("common/items/gem.json", "1");
        studio.link("game/items", "../common/items");
        studio.link("game/enemies/mouse.json", "rat.json");
        studio.link("game/enemies/vole.json", studio.path("game/items/../items/gem.json"));
        studio.sandbox().write("outside.json", "3");
        studio.link("game/enemies/mole.json", "../../../outside.json");
        studio.commit();
        studio.write("common/items/gem.json", "2");
        QCOMPARE(studio.bytesOf("enemies/mouse"), Studio::rat);
        QCOMPARE(studio.bytesOf("items/gem"), "1");
        QCOMPARE(studio.bytesOf("enemies/vole"), "1");
        QCOMPARE(studio.bytesOf("enemies/mole"), "3");
    }

    void aLinkThatLeadsNowhereIsNamed() {
        const Studio studio;
        studio.link("game/enemies/mouse.json", "vole.json");
        studio.commit();
        PLAYBENCH_CONTAINS(failureOf(studio.load()), "The link 'game/enemies/mouse.json' leads to");
        QVERIFY(
            editor::loadRevision(studio.path("game"), "HEAD", editor::IfUnreadable::KeepAsFault));
        studio.link("game/enemies/vole.json", "mouse.json");
        studio.commit();
        PLAYBENCH_CONTAINS(failureOf(studio.load()), "leads in a circle");
    }

    void aSubmoduleIsReadAtItsRecordedCommit() {
        const Studio studio;
        studio.sandbox().write("loot/gem.json", "1");
        studio.git({"init", "../loot"});
        studio.commit("../loot");
        studio.git(
            {"-c", "protocol.file.allow=always", "submodule", "add", "../loot", "game/items"});
        studio.commit();
        studio.write("game/items/gem.json", "2");
        studio.commit("game/items");
        QCOMPARE(studio.bytesOf("items/gem"), "1");
        studio.git({"rm", "-f", "game/items"});
        QCOMPARE(studio.bytesOf("items/gem"), "1");
        std::filesystem::remove_all(studio.path(".git/modules"));
        PLAYBENCH_CONTAINS(failureOf(studio.load()), "The submodule 'game/items' is not here");
    }

    void lfsFilesComeFromTheLocalStoreOnly() {
        const Studio studio;
        const std::string id =
            QCryptographicHash::hash("[1]", QCryptographicHash::Sha256).toHex().toStdString();
        studio.write(".gitattributes", "big.json filter=lfs -text\n");
        studio.write("game/levels/big.json",
                     "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 3\n");
        studio.commit();
        studio.git({"config", "filter.lfs.smudge", "touch downloaded"});
        PLAYBENCH_CONTAINS(failureOf(studio.load()), "game/levels/big.json is in Git LFS");
        studio.write(".git/lfs/objects/" + id.substr(0, 2) + "/" + id.substr(2, 2) + "/" + id,
                     "[1]");
        QCOMPARE(studio.bytesOf("levels/big"), "[1]");
        QVERIFY(!std::filesystem::exists(studio.path("downloaded")));
    }

    void theRevisionsOwnAttributesApplyAndNothingIsTouched() {
        const Studio studio;
        const std::string wide("\xFF\xFE"
                               "1\0",
                               4);
        studio.write("swap.sh", "tr 12 21\n");
        studio.git({"config", "filter.swap.clean", "sh swap.sh"});
        studio.git({"config", "filter.swap.smudge", "sh swap.sh"});
        studio.write(".gitattributes", "secret.json filter=swap\n"
                                       "wide.json working-tree-encoding=UTF-16LE-BOM\n"
                                       "dos.json eol=crlf\n"
                                       "kept.json export-ignore export-subst\n");
        const std::map<std::string, std::string> files = {
            {"secret", "1"}, {"wide", wide}, {"dos", "1\r\n"}, {"kept", "\"$Format:%H$\""}};
        for (const auto& [id, bytes] : files) {
            studio.write("game/items/" + id + ".json", bytes);
        }
        studio.commit();
        studio.git({"rm", ".gitattributes"});
        const auto before = studio.sandbox().files();
        for (const auto& [id, bytes] : files) {
            QCOMPARE(studio.bytesOf("items/" + id), bytes);
        }
        QVERIFY(studio.sandbox().files() == before);
        std::filesystem::remove(studio.path("swap.sh"));
        PLAYBENCH_CONTAINS(failureOf(studio.load()), "filter swap failed");
    }

    void assetsAreThoseOfTheRevision() {
        const Studio studio;
        studio.write("game/assets/a.txt", "old");
        studio.link("game/assets/away.txt", "../../away.txt");
        studio.write("away.txt", "away");
        studio.commit();
        studio.write("game/assets/a.txt", "new");
        studio.write("game/assets/b.txt", "new");
        const Project project = must(studio.load());
        QCOMPARE(must(project.assets()("assets/a.txt")), "old");
        PLAYBENCH_CONTAINS(failureOf(project.assets()("assets/b.txt")), "in the revision");
        PLAYBENCH_CONTAINS(failureOf(project.assets()("assets/away.txt")), "out of the project");
    }

    void aPartialCloneFetchesNothing() {
        const Studio studio;
        studio.commit();
        studio.write("game/enemies/rat.json", "2");
        studio.commit();
        studio.git({"config", "uploadpack.allowFilter", "true"});
        studio.git({"clone", "--no-local", "--filter=blob:none", ".", "../partial"});
        const std::filesystem::path game = studio.sandbox().path("partial/game");
        QCOMPARE(failureOf(editor::loadRevision(game, "HEAD")), "");
        PLAYBENCH_CONTAINS(failureOf(editor::loadRevision(game, "HEAD~")), "partial clone");
    }

    void theVariablesThatAHookGetsChangeNothing() {
        const Studio studio;
        studio.commit();
        studio.git({"worktree", "add", "../linked"});
        qputenv("GIT_DIR", studio.path(".git/worktrees/linked").c_str());
        const auto project = editor::loadRevision(studio.sandbox().path("linked/game"), "HEAD");
        qunsetenv("GIT_DIR");
        QCOMPARE(failureOf(project), "");
        QCOMPARE(project->find({"enemies", "rat"})->bytes.value_or(""), Studio::rat);
    }

    void aShallowCloneIsNamedAsTheCause() {
        const Studio studio;
        studio.commit();
        studio.git({"commit", "--allow-empty", "-m", "More"});
        studio.git({"clone", "--no-local", "--depth=1", ".", "../shallow"});
        PLAYBENCH_CONTAINS(
            failureOf(editor::loadRevision(studio.sandbox().path("shallow/game"), "HEAD~")),
            "shallow clone");
    }
};

const Suite<RevisionTest> revisionSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "revision_test.moc"
