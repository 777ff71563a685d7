#pragma once

#include <QSyntaxHighlighter>

namespace playbench::editor::ui {

/// Colours the words of a condition or an action.
class ScriptHighlighter final : public QSyntaxHighlighter {
    Q_OBJECT

public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

private:
    void highlightBlock(const QString& text) override;
};

} // namespace playbench::editor::ui
