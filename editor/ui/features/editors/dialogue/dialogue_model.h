#pragma once

#include "editor/dialogue/manuscript.h"
#include "editor/ui/features/editors/dialogue/script_view.h"
#include "editor/ui/widgets/quick/editor_model.h"

#include <QQuickTextDocument>

namespace playbench::editor::ui {

/// A dialogue as a script: a row for each line and choice, written with the keyboard alone. It
/// reads the record as it is, because a condition is wrong for most of the time that it is typed.
class DialogueModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes it.")
    Q_PROPERTY(playbench::editor::ui::RowModel* rows MEMBER rows_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* outline MEMBER outline_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* completions MEMBER completions_ CONSTANT)
    Q_PROPERTY(QString name READ name NOTIFY refreshed)
    Q_PROPERTY(int currentRow MEMBER current_ NOTIFY refreshed)
    /// The outline's entry for that row, or for the nearest above it that has one.
    Q_PROPERTY(int currentEntry MEMBER entry_ NOTIFY refreshed)
    /// The one that Tab takes, or -1.
    Q_PROPERTY(int completion MEMBER completion_ NOTIFY completed)

public:
    /// In the order of Tab.
    enum Field : std::uint8_t { Speaker, Speech, Condition, Action, Jump };
    Q_ENUM(Field)

    explicit DialogueModel(Document& document);

    QString name() const { return QString::fromStdString(key_.id); }

    /// A field has got or lost the keyboard.
    Q_INVOKABLE void enter(int row, int field);
    Q_INVOKABLE void leave();
    Q_INVOKABLE void type(QQuickTextDocument* field, int cursor);
    /// Returns whether it has dealt with the key. `edges` has 1 if the cursor is in the field's
    /// first line, and 2 if in its last.
    Q_INVOKABLE bool press(int key, int modifiers, int cursor, int edges, bool hasSelection);
    Q_INVOKABLE void complete(int index);
    Q_INVOKABLE void highlight(QQuickTextDocument* field) const;

    Q_INVOKABLE void goTo(int row);
    Q_INVOKABLE void addLine();
    Q_INVOKABLE void addChoice();
    Q_INVOKABLE void moveRow(int step);
    Q_INVOKABLE void removeRow();
    Q_INVOKABLE void followJump();
    Q_INVOKABLE void preview();

Q_SIGNALS:
    /// A cursor of -1 is at the end.
    void cursorMoved(int row, int field, int cursor);
    void completed();

private:
    using Row = dialogue::Row;
    using Change = std::function<Row(dialogue::Manuscript&)>;

    QString refresh(const content::ContentPtr& all) override;
    bool needsContent() const override { return false; }

    dialogue::Flow flow() const;
    Row row() const;
    QString textIn(Field field) const;
    bool edit(const std::string& label, const Change& change);
    /// As an undo step of its own, after which the cursor is in the speech of the row that it
    /// returns.
    void restructure(const std::string& label, const Change& change, int cursor = -1);
    void typeSpeech(const QString& text, int cursor);
    void suggest(const QString& before);
    void showCompletions(std::vector<dialogue::Completion> list, bool isFirstChosen);
    bool pressInCompletions(int key);
    bool pressWithControl(QKeyCombination keys);
    bool eraseBackwards();
    bool joinWithAbove(int row);
    void breakLine(int cursor);
    bool paste();
    void tab(int step);

    RecordKey key_;
    std::vector<Row> order_;
    int current_ = 0;
    int entry_ = -1;
    Field field_ = Speech;
    std::vector<dialogue::Completion> offered_;
    std::vector<int> jumpTargets_;
    int completion_ = -1;
    /// Whether the jump's field holds words that have not been turned into a jump yet.
    bool isJumpTyped_ = false;
    /// What a completion replaces.
    qsizetype wordStart_ = 0;
    qsizetype wordEnd_ = 0;
    RowModel* rows_ = new RowModel(this, scriptRoles);
    RowModel* outline_ = new RowModel(this, outlineRoles);
    RowModel* completions_ = new RowModel(this, "label help");
};

} // namespace playbench::editor::ui
