#pragma once

#include "editor/ui/widgets/quick/editor_model.h"

#include <QQuickWidget>

#include <functional>

namespace playbench::editor::ui {

/// A Qt Quick editor that is made for some content types.
struct EditorKind {
    QString title;
    /// It is the first type's usual view, and a second view of the others.
    std::vector<std::string> types;
    /// Its root item takes the model as `editor`.
    QString file;
    std::function<EditorModel*(Document&)> makeModel;
};

/// Shows one editor at a time, and makes each when it is first shown.
class QuickHost : public QQuickWidget {
    Q_OBJECT

public:
    explicit QuickHost(Document& document);
    ~QuickHost() override;

    /// Null shows none.
    void showEditor(const EditorKind* kind);
    /// Gives the keyboard to the one that is shown.
    void focusEditor();
    /// Shows the tip of the item that has the keyboard.
    void explainFocus();

protected:
    void changeEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    struct Made {
        std::unique_ptr<EditorModel> model;
        std::unique_ptr<QQuickItem> item;
    };

    /// The item that has the keyboard keeps it, unless `prefersMain` and the editor names one.
    void focusAnItem(bool prefersMain);
    Made make(const EditorKind& kind);

    Document& document_;
    std::map<const EditorKind*, Made> made_;
};

} // namespace playbench::editor::ui
