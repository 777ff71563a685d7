#include "editor/ui/features/panels/playtest/live/script_edit.h"

#include "editor/dialogue/completion.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace playbench::editor::ui {

ScriptEdit::ScriptEdit(Document& document, bool isAction)
    : document_(document), isAction_(isAction), completer_(new QCompleter(this)),
      words_(new QStringListModel(this)) {
    completer_->setModel(words_);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(&document, &Document::replaced, this, &QLineEdit::clear);
    connect(this, &QLineEdit::textEdited, this, &ScriptEdit::offerCompletions);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            &ScriptEdit::complete);
}

bool ScriptEdit::event(QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return QLineEdit::event(event);
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    QAbstractItemView* popup = completer_->popup();
    const QModelIndexList chosen =
        popup->isVisible() ? popup->selectionModel()->selectedIndexes() : QModelIndexList();
    if ((key == Qt::Key_Tab && popup->isVisible()) || (isEnter && !chosen.empty())) {
        complete(chosen.empty() ? words_->stringList().front() : chosen.front().data().toString());
    } else if (isEnter) {
        popup->hide();
        Q_EMIT submitted();
    } else {
        return QLineEdit::event(event);
    }
    event->accept();
    return true;
}

void ScriptEdit::offerCompletions() {
    const dialogue::Completions found = dialogue::completeScript(
        document_.analysis().resolved(), text().left(cursorPosition()), isAction_, {});
    QStringList words;
    for (const dialogue::Completion& one : found.list) {
        words += one.text;
    }
    start_ = found.start;
    words_->setStringList(words);
    if (words.empty() || text().isEmpty()) {
        return completer_->popup()->hide();
    }
    completer_->complete();
    completer_->popup()->clearSelection();
}

void ScriptEdit::complete(const QString& word) {
    setSelection(static_cast<int>(start_), cursorPosition() - static_cast<int>(start_));
    insert(word);
    offerCompletions();
}

} // namespace playbench::editor::ui
