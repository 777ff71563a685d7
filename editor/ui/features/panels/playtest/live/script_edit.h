#pragma once

#include "editor/ui/base/document/document.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace playbench::editor::ui {

/// A line for a condition or for actions, which completes the language's words and the project's
/// ids.
class ScriptEdit : public QLineEdit {
    Q_OBJECT

public:
    ScriptEdit(Document& document, bool isAction);

Q_SIGNALS:
    /// Enter was pressed, and not to take a completion.
    void submitted();

protected:
    bool event(QEvent* event) override;

private:
    void offerCompletions();
    void complete(const QString& word);

    Document& document_;
    bool isAction_;
    QCompleter* completer_;
    QStringListModel* words_;
    qsizetype start_ = 0;
};

} // namespace playbench::editor::ui
