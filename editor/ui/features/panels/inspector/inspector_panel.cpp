#include "editor/ui/features/panels/inspector/inspector_panel.h"

#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/form.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"

#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QTextBlock>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

/// Every keystroke goes to each of them at once.
constexpr std::size_t mostRows = 500;

} // namespace

InspectorPanel::InspectorPanel(Document& document)
    : Panel("inspector", "Inspector"), document_(document),
      heading_(new ElidedLabel({}, "heading")), place_(new ElidedLabel({}, "muted")),
      problems_(plainLabel()), pages_(new QStackedWidget), form_(new Form(document)),
      text_(new QPlainTextEdit) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->setSpacing(3);
    for (QLabel* label : {heading_, place_, problems_}) {
        label->setContentsMargins(10, 0, 10, 0);
        layout->addWidget(label);
    }
    problems_->setWordWrap(true);
    problems_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    pages_->addWidget(form_);
    pages_->addWidget(makeRepairPage());
    layout->addWidget(pages_, 1);
    page->setMinimumWidth(300);
    setWidget(page);
    connect(&document, &Document::replaced, this, &InspectorPanel::showSelection);
    connect(&document, &Document::changed, this, &InspectorPanel::showSelection);
    connect(&document, &Document::selectionChanged, this, [this] {
        showSelection();
        form_->showField(document_.selection().pointer, false);
    });
    connect(&document, &Document::revealed, this, &InspectorPanel::reveal);
    showSelection();
}

QWidget* InspectorPanel::makeRepairPage() {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    auto* apply = new QPushButton("Use this text");
    apply->setObjectName("repair");
    text_->setObjectName("fileText");
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    layout->addWidget(text_);
    layout->addWidget(apply, 0, Qt::AlignRight);
    apply->setEnabled(false);
    connect(text_, &QPlainTextEdit::modificationChanged, apply, &QWidget::setEnabled);
    connect(apply, &QPushButton::clicked, this, [this] {
        document_.apply(replaceText(document_.project(), document_.selection().key,
                                    text_->toPlainText().toStdString()));
    });
    return page;
}

void InspectorPanel::showSelection() {
    const Location& selection = document_.selection();
    const RecordPtr record = document_.project().find(selection.key);
    Location root = {selection.key, inspectedPointerOf(document_, selection)};
    if (const Json* row = document_.resolved(root); row == nullptr || !row->is_object()) {
        root.pointer.clear();
    }
    const bool needsRepair = record && !record->isEditable();
    form_->setRoot(
        record && !needsRepair && document_.selectedRows().size() <= mostRows ? root : Location());
    pages_->setCurrentIndex(needsRepair ? 1 : 0);
    showText(needsRepair ? record : nullptr);
    showHeading(root);
    FieldProblems problems = problemsAt(document_, root, needsRepair);
    if (needsRepair && !record->faults.empty()) {
        problems.messages.prepend(QString("Line %1: ").arg(record->faults.front().position.line));
    }
    problems_->setText(problems.messages);
    problems_->setVisible(problems.worst.has_value());
    setRole(problems_, std::string(nameOf(problems.worst.value_or(Severity::Error))).c_str());
}

void InspectorPanel::showHeading(const Location& root) {
    if (!document_.project().find(root.key)) {
        heading_->setText("Nothing selected");
        place_->setText("Choose a record in Content or the table.");
        return;
    }
    if (const std::size_t rows = document_.selectedRows().size(); rows != 0) {
        heading_->setText(qt(root.pointer.empty() ? countOf(rows, "record")
                             : rowPointerOf(document_, root).empty()
                                 ? std::to_string(rows) + " selected"
                                 : countOf(rows, "row")));
        place_->setText(rows <= mostRows ? "An edit here goes to all of them."
                                         : "Above 500, type into the table.");
        return;
    }
    const std::string name = document_.nameOf(root.key);
    heading_->setText(qt(name.empty() ? root.key.id : name));
    if (const schema::Node* row = document_.nodeAt(root); row != nullptr && !root.pointer.empty()) {
        const std::size_t index = stepIndex(lastStep(root.pointer)).value_or(0);
        const Json& value = *document_.resolved(root);
        const schema::Node* role = document_.nodeAt({root.key, root.pointer + "/role"});
        const Json* kind = findValue(value, "/role");
        const std::string& title =
            role != nullptr && kind != nullptr ? schema::branchOf(*role, *kind).title : row->title;
        heading_->setText(
            !row->inspected
                ? qt(title) + " " + QString::number(index + 1)
                : qt(textOf(value, "name").empty() ? title : title + ": " + textOf(value, "name")));
    }
    std::string place = root.key.file();
    for (const RecordPtr& base :
         std::span(document_.analysis().resolved().find(root.key)->chain).subspan(1)) {
        place += "  ↳ extends " + base->key.id;
    }
    place_->setText(qt(place));
}

void InspectorPanel::showText(const RecordPtr& record) {
    if (std::exchange(recordInText_, record) == record) {
        return;
    }
    const auto text = record ? fileTextOf(*record) : std::nullopt;
    text_->setPlainText(qt(text.value_or("")));
    text_->setReadOnly(!text);
    text_->setPlaceholderText(text ? ""
                                   : "This file cannot be shown. Repair it in another program.");
}

void InspectorPanel::reveal() {
    bringForward();
    if (!recordInText_) {
        form_->showField(document_.selection().pointer, true);
        return;
    }
    if (!recordInText_->faults.empty()) {
        const Position position = recordInText_->faults.front().position;
        QTextCursor cursor(text_->document()->findBlockByNumber(position.line - 1));
        cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, position.column - 1);
        text_->setTextCursor(cursor);
    }
    text_->setFocus();
}

extern void addInspectorPanel(FeatureHost& host) {
    host.addPanel(new InspectorPanel(host.document()),
                  {.menuOrder = 20,
                   .tabOrder = 40,
                   .openIn = {Workspace::Content, Workspace::Levels, Workspace::Story,
                              Workspace::Playtest, Workspace::Balance},
                   .dock = {DockArea::Right, {25, 62}},
                   .dockIn = {{Workspace::Levels, {DockArea::Right, {22, 100}}},
                              {Workspace::Story, {DockArea::Right, {33, 44}}},
                              {Workspace::Balance, {DockArea::Left, {22, 100}}}}});
}

} // namespace playbench::editor::ui
