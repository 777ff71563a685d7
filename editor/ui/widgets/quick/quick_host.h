#pragma once

#include "editor/ui/widgets/quick/editor_model.h"
#include "editor/ui/widgets/quick/visual_editor.h"

#include <QQuickWidget>

namespace playbench::editor::ui {

/// Shows one editor at a time, and makes each when it is first shown.
class QuickHost : public QQuickWidget {
    Q_OBJECT

public:
    explicit QuickHost(Document& document);
    ~QuickHost() override;

    /// Null shows none.
    void showEditor(const VisualEditor* editor);
    /// Focuses the one that is shown.
    void focusEditor();
    /// Shows the tip of the focused item.
    void explainFocus();

protected:
    void changeEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    struct Instance {
        std::unique_ptr<EditorModel> model;
        std::unique_ptr<QQuickItem> item;
    };

    /// The focused item keeps the focus, unless `prefersMain` and the editor names one.
    void focusAnItem(bool prefersMain);
    Instance make(const VisualEditor& editor);

    Document& document_;
    std::map<const VisualEditor*, Instance> instances_;
};

} // namespace playbench::editor::ui
