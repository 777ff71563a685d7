#include "editor/ui/widgets/forms/form_row.h"

#include "editor/ui/base/document/selection_edits.h"
#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/forms/field_editor.h"
#include "editor/ui/widgets/forms/id_picker.h"
#include "editor/ui/widgets/forms/value_text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

using schema::Shape;
using Place = FormLine::Place;

constexpr int indent = 14;

bool holdsEntries(const FormLine& line) {
    return line.isGroup && schema::shapeOf(*line.node) >= Shape::List;
}

/// The first id that the map does not have yet, or a made-up name.
std::string freeKey(const Project& project, const schema::Node& map, const Json* present) {
    const auto isFree = [&](const std::string& key) {
        return present == nullptr || !present->contains(key);
    };
    for (const QString& id : keysFor(project, map)) {
        if (isFree(id.toStdString())) {
            return id.toStdString();
        }
    }
    std::string key = "name";
    for (int number = 2; !isFree(key); ++number) {
        key = "name_" + std::to_string(number);
    }
    return key;
}

/// For a list without repeats, the first id or choice that it does not have yet.
Json nextEntry(const Project& project, const schema::Node& list, const Json* present) {
    Json candidates = list.items->choices ? *list.items->choices : Json::array();
    for (const QString& id : idsOf(project, list.items->ref)) {
        candidates.push_back(id.toStdString());
    }
    for (const Json& candidate : candidates) {
        if (present == nullptr || std::count(present->begin(), present->end(), candidate) == 0) {
            return candidate;
        }
    }
    return startingValue(project, *list.items);
}

} // namespace

FormRow::FormRow(Document& document, const RecordKey& key, const FormLine& line)
    : document_(document), field_{key, line.pointer}, line_(line),
      source_(plainLabel({}, "advice")), note_(plainLabel()) {
    setObjectName(qt(line.pointer));
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(indent * line.depth, line.isGroup && line.depth == 0 ? 3 : 0, 0, 0);
    rows->setSpacing(2);
    auto* cells = new QHBoxLayout;
    cells->setSpacing(4);
    rows->addLayout(cells);
    source_->setParent(this);
    if (line.place == Place::More) {
        for (const int direction : {-1, 1}) {
            auto* turn = new QPushButton(direction < 0 ? "Earlier entries" : "Later entries");
            connect(turn, &QPushButton::clicked, this, [=, this] { Q_EMIT pageTurned(direction); });
            cells->addWidget(turn);
        }
    } else {
        const bool isOnlyANumber = line.place == Place::ListEntry && !line.isGroup;
        const int nameWidth =
            isOnlyANumber && line.node != nullptr && line.node->title.empty()
                ? 26
                : std::max(70, fontMetrics().averageCharWidth() * 18 - indent * line.depth);
        QWidget* name = makeName();
        name->setFixedWidth(nameWidth);
        cells->addWidget(name, 0, Qt::AlignTop);
        cells->addWidget(makeEditor(), 1);
        source_->setObjectName("source");
        source_->setMaximumWidth(80);
        cells->addWidget(source_, 0, Qt::AlignTop);
        source_->setFixedHeight(name->height());
        addButtons(cells);
        note_->setContentsMargins(line.place == Place::Field && !line.isGroup ? nameWidth + 6 : 0,
                                  0, 0, 2);
    }
    note_->setWordWrap(true);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    rows->addWidget(note_);
    refresh();
}

void FormRow::refresh() {
    const FieldProblems problems = problemsAt(document_, field_, !line_.isOpen);
    const bool differs = isMixed(document_, field_);
    const Inheritance inheritance =
        document_.selectedRows().empty() ? inheritanceOf(document_, field_) : Inheritance();
    source_->setText(fontMetrics().elidedText("↳ " + inheritance.source, Qt::ElideRight,
                                              source_->maximumWidth()));
    source_->setToolTip(
        plainToolTip("Inherited from " + inheritance.source + ". Change it here to override it."));
    source_->setVisible(!inheritance.source.isEmpty() && line_.place != Place::More &&
                        (!line_.isOpen || summary_ == nullptr));
    QString note = problems.worst ? problems.messages
                   : differs      ? ""
                             : (inheritance.note + "\n" + previewOf(document_, field_)).trimmed();
    if (line_.isOpen && schema::shapeOf(*line_.node) == Shape::Variant && note.isEmpty()) {
        note = problemsAt(document_, {field_.key, field_.pointer + "/kind"}, false).messages;
    }
    note_->setText(note);
    note_->setVisible(!note.isEmpty() && line_.place != Place::More);
    setRole(note_, problems.worst ? std::string(nameOf(*problems.worst)).c_str() : "muted");
    if (const Json* value = document_.resolved(field_); summary_ != nullptr) {
        const bool isEmpty = value == nullptr || value->empty();
        const QString summary = isEmpty || line_.isOpen ? "" : summaryOf(line_.node, *value);
        summary_->setText(differs ? mixedText : isEmpty && holdsEntries(line_) ? "None" : summary);
    }
    if (reset_ != nullptr) {
        reset_->setVisible(canBeReset());
    }
}

QString FormRow::title() const {
    const std::string step = lastStep(line_.pointer);
    if (line_.node == nullptr) {
        return qt(step);
    }
    if (line_.place == Place::ListEntry) {
        return (qt(line_.node->title) + " " + QString::number(stepIndex(step).value_or(0) + 1))
            .trimmed();
    }
    return captionOf(*line_.node, step);
}

QWidget* FormRow::makeName() {
    if (line_.place == Place::MapEntry && !line_.isGroup) {
        QWidget* key = makeKeyEditor(document_, field_);
        key->setObjectName("key");
        return key;
    }
    QWidget* name = nullptr;
    if (line_.isGroup) {
        auto* holder = new QWidget;
        auto* fold = new QToolButton(holder);
        fold->setObjectName("fold");
        fold->setText(plainCaption(title()));
        fold->setIcon(icon(line_.isOpen ? "chevron-down" : "chevron-right", &Theme::muted));
        fold->setIconSize({11, 11});
        fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        fold->setProperty("role", "group");
        fold->setFocusPolicy(Qt::TabFocus);
        connect(fold, &QToolButton::clicked, this, &FormRow::foldToggled);
        setFocusProxy(fold);
        name = holder;
    } else {
        name = new ElidedLabel(title());
    }
    name->setFixedHeight(fontMetrics().height() + 10);
    name->setToolTip(
        plainToolTip(title() + (line_.node != nullptr ? "\n" + helpFor(*line_.node) : QString())));
    return name;
}

QWidget* FormRow::makeEditor() {
    if (line_.isGroup && schema::shapeOf(*line_.node) != Shape::Variant) {
        summary_ = new ElidedLabel({}, "muted");
        return summary_;
    }
    QWidget* editor =
        line_.isGroup ? makeKindEditor(document_, field_) : makeFieldEditor(document_, field_);
    editor->setObjectName("editor");
    editor->setAccessibleName(title());
    editor->setMinimumWidth(60);
    editor->setSizePolicy(QSizePolicy::Ignored, editor->sizePolicy().verticalPolicy());
    if (line_.node != nullptr) {
        editor->setToolTip(plainToolTip(helpFor(*line_.node)));
    }
    setFocusProxy(editor);
    return editor;
}

void FormRow::addButtons(QHBoxLayout* layout) {
    if (holdsEntries(line_)) {
        QToolButton* add = iconButton("plus-lg", "Add an entry");
        add->setObjectName("add");
        connect(add, &QToolButton::clicked, this, &FormRow::addEntry);
        layout->addWidget(add);
    }
    if (line_.place == Place::ListEntry) {
        layout->addWidget(makeEntryMenu());
    }
    const bool removes = line_.place != Place::Field || line_.node == nullptr;
    QToolButton* remove = removes
                              ? iconButton("x-lg", "Remove")
                              : iconButton("arrow-counterclockwise",
                                           "Go back to the inherited or default value (Alt+Del)");
    remove->setObjectName("remove");
    connect(remove, &QToolButton::clicked, this,
            [this] { document_.apply(setInSelection(document_, field_, std::nullopt)); });
    layout->addWidget(
        remove, 0, line_.node != nullptr && line_.node->multiline ? Qt::AlignTop : Qt::Alignment());
    if (!removes) {
        QSizePolicy policy = remove->sizePolicy();
        policy.setRetainSizeWhenHidden(true);
        remove->setSizePolicy(policy);
        remove->setFocusPolicy(Qt::NoFocus);
        reset_ = remove;
    }
}

void FormRow::keyPressEvent(QKeyEvent* event) {
    if (event->keyCombination() == (Qt::ALT | Qt::Key_Delete) && reset_ != nullptr &&
        canBeReset()) {
        reset_->click();
    } else {
        QWidget::keyPressEvent(event);
    }
}

QToolButton* FormRow::makeEntryMenu() {
    QToolButton* button = iconButton("three-dots-vertical", "Move or duplicate");
    auto* menu = new QMenu(button);
    const std::size_t index = stepIndex(lastStep(field_.pointer)).value_or(0);
    const auto moveTo = [this](std::size_t target) {
        return [this, target] {
            document_.apply(editInSelection(
                document_, field_, [=](const Project& project, const Location& entry) {
                    return moveEntry(project, entry.key, entry.pointer, target);
                }));
        };
    };
    menu->addAction(icon("arrow-up"), "Move up", this, moveTo(index - 1))->setEnabled(index > 0);
    QAction* down = menu->addAction(icon("arrow-down"), "Move down", this, moveTo(index + 1));
    menu->addAction(icon("files"), "Duplicate", this, [this] {
        const Edit edit =
            editInSelection(document_, field_, [](const Project& project, const Location& entry) {
                return duplicateEntry(project, entry.key, entry.pointer);
            });
        if (document_.apply(edit)) {
            Q_EMIT entryAdded(edit->pointer);
        }
    });
    connect(menu, &QMenu::aboutToShow, this, [this, down, index] {
        const std::string next = childPointer(parentPointer(field_.pointer), index + 1);
        down->setEnabled(document_.resolved({field_.key, next}) != nullptr);
    });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void FormRow::addEntry() {
    const Project& project = document_.project();
    const schema::Node& node = *line_.node;
    const Json* present = document_.resolved(field_);
    const bool isList = schema::shapeOf(node) == Shape::List;
    const Json entry = isList ? nextEntry(project, node, present)
                              : startingValue(project, *node.additionalProperties);
    const std::string key = isList ? "" : freeKey(project, node, present);
    const Edit edit = editInSelection(
        document_, field_, [&](const Project& working, const Location& group) -> Edit {
            const Location member = {group.key, childPointer(group.pointer, key)};
            if (isList) {
                return insertEntry(working, group.key, group.pointer, SIZE_MAX, entry);
            }
            return document_.resolved(member) != nullptr
                       ? ChangeSet()
                       : setField(working, member.key, member.pointer, entry);
        });
    if (document_.apply(edit)) {
        Q_EMIT entryAdded(edit->pointer);
    }
}

bool FormRow::canBeReset() const {
    const schema::Node* parent = document_.nodeAt({field_.key, parentPointer(field_.pointer)});
    if (parent == nullptr || document_.authored(field_) == nullptr || line_.node->readOnly) {
        return false;
    }
    const bool inherits = document_.authored({field_.key, "/extends"}) != nullptr;
    const schema::Node& demands =
        parent->whenFalse != nullptr && !inherits ? *parent->whenFalse : *parent;
    return std::ranges::count(demands.required, lastStep(field_.pointer)) == 0;
}

} // namespace playbench::editor::ui
