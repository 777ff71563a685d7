#include "editor/ui/widgets/forms/form.h"

#include "editor/ui/widgets/forms/form_row.h"

#include <QApplication>
#include <QScrollBar>
#include <QTimer>
#include <QVBoxLayout>

#include <algorithm>

namespace playbench::editor::ui {

Form::Form(Document& document) : document_(document), layout_(new QVBoxLayout) {
    auto* page = new QWidget;
    page->setObjectName("page");
    page->setLayout(layout_);
    layout_->setContentsMargins(10, 4, 6, 10);
    layout_->setSpacing(4);
    layout_->addStretch(1);
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::changed, this, &Form::sync);
    connect(qApp, &QApplication::focusChanged, &whileWhole_,
            [this](QWidget* /*former*/, QWidget* focus) {
                for (const FormRow* row : rows_) {
                    if (row->isAncestorOf(focus)) {
                        document_.setFieldInUse({root_.key, row->line().pointer});
                    }
                }
            });
}

void Form::setRoot(const Location& root) {
    // Its editors know only of the rows that were selected when they were made.
    if (std::exchange(selectedRows_, document_.selectedRows()) != document_.selectedRows() ||
        root != root_) {
        if (root.key.type != root_.key.type) {
            verticalScrollBar()->setValue(0);
        }
        root_ = {};
        sync();
        root_ = root;
    }
    sync();
}

void Form::showField(const std::string& pointer, bool takeFocus) {
    if (takeFocus) {
        unfold(document_, {root_.key, pointer}, folds_[root_.key.type]);
        sync();
    }
    FormRow* nearest = nullptr;
    for (FormRow* row : rows_) {
        if (pointerIsWithin(pointer, row->line().pointer) &&
            row->line().place != FormLine::Place::More) {
            nearest = row;
        }
    }
    if (nearest == nullptr) {
        return;
    }
    // The rows have their places only once the layout has run.
    QTimer::singleShot(0, nearest, [this, nearest] { ensureWidgetVisible(nearest, 0, 60); });
    if (takeFocus) {
        auto* key = nearest->findChild<QWidget*>("key");
        QWidget* target = key != nullptr ? key : nearest;
        target->setFocus(Qt::TabFocusReason);
    }
}

void Form::sync() {
    std::vector<FormRow*> old = std::exchange(rows_, {});
    const auto formerPlace =
        std::ranges::find_if(
            old,
            [](const FormRow* row) { return row->isAncestorOf(QApplication::focusWidget()); }) -
        old.begin();
    FormRow* newEntry = nullptr;
    bool lostFocus = false;
    for (const FormLine& line : outlineOf(document_, root_, folds_[root_.key.type])) {
        const auto kept = std::ranges::find(old, line, &FormRow::line);
        FormRow* row = kept != old.end() ? *kept : makeRow(line);
        if (kept != old.end()) {
            old.erase(kept);
            row->refresh();
        } else if (line.place == FormLine::Place::MapEntry) {
            newEntry = row;
        }
        rows_.push_back(row);
    }
    for (FormRow* row : old) {
        // It may be the row whose button is being clicked, so it cannot go at once.
        if (row->isAncestorOf(QApplication::focusWidget())) {
            setFocus();
            lostFocus = true;
        }
        layout_->removeWidget(row);
        row->hide();
        row->setObjectName({});
        row->deleteLater();
    }
    placeRows();
    // A map entry that was renamed is a new row. Its value is what one types next.
    if (lostFocus && newEntry != nullptr) {
        newEntry->setFocus(Qt::TabFocusReason);
    } else if (lostFocus && !rows_.empty()) {
        rows_[std::min(formerPlace, std::ssize(rows_) - 1)]->setFocus(Qt::OtherFocusReason);
    }
}

void Form::placeRows() {
    QWidget* previous = this;
    for (int index = 0; index < std::ssize(rows_); ++index) {
        if (layout_->itemAt(index)->widget() != rows_[index]) {
            layout_->removeWidget(rows_[index]);
            layout_->insertWidget(index, rows_[index]);
            rows_[index]->show();
        }
        for (QWidget* child : rows_[index]->findChildren<QWidget*>()) {
            if ((child->focusPolicy() & Qt::TabFocus) != 0 && !child->isWindow() &&
                child->window() == window()) {
                setTabOrder(std::exchange(previous, child), child);
            }
        }
    }
}

FormRow* Form::makeRow(const FormLine& line) {
    auto* row = new FormRow(document_, root_.key, line);
    connect(row, &FormRow::foldToggled, this, [this, line] {
        folds_[root_.key.type].open[line.pointer] = !line.isOpen;
        sync();
    });
    connect(row, &FormRow::pageTurned, this, [this, line](int direction) {
        std::size_t& first = folds_[root_.key.type].firstShown[line.pointer];
        first = direction > 0 ? first + entriesPerPage : first - std::min(first, entriesPerPage);
        sync();
    });
    connect(row, &FormRow::entryAdded, this,
            [this](const std::string& pointer) { showField(pointer, true); });
    return row;
}

} // namespace playbench::editor::ui
