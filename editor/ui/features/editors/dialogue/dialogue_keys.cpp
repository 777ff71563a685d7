#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/dialogue/dialogue_model.h"

#include <QClipboard>
#include <QGuiApplication>

namespace playbench::editor::ui {

using dialogue::Manuscript;

bool DialogueModel::press(int key, int modifiers, int cursor, int edges, bool hasSelection) {
    const Qt::KeyboardModifiers held = Qt::KeyboardModifiers(modifiers) & ~Qt::KeypadModifier;
    key = key == Qt::Key_Enter ? Qt::Key_Return : key;
    if (order_.empty() || held.testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return !order_.empty() && pressWithControl(held | static_cast<Qt::Key>(key));
    }
    if (!held && pressInCompletions(key)) {
        return true;
    }
    if (isJumpTyped_ && offered_.empty() && (key == Qt::Key_Tab || key == Qt::Key_Return)) {
        Q_EMIT document().notified(
            "No line has those words. Type others, or press Esc to keep the jump as it was.");
        return true;
    }
    constexpr int page = 10;
    switch (key) {
    case Qt::Key_Return:
        if (held && field_ == Speech) {
            return false;
        }
        breakLine(field_ == Speech ? cursor : static_cast<int>(textIn(Speech).size()));
        return true;
    case Qt::Key_Tab:
    case Qt::Key_Backtab:
        tab(key == Qt::Key_Tab && !held ? 1 : -1);
        return true;
    case Qt::Key_Escape:
        goTo(current_);
        return true;
    case Qt::Key_Backspace:
        return field_ == Speech && cursor == 0 && !hasSelection && eraseBackwards();
    case Qt::Key_Delete:
        return field_ == Speech && cursor == textIn(Speech).size() && !hasSelection &&
               joinWithAbove(current_ + 1);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        goTo(std::clamp(current_ + (key == Qt::Key_PageUp ? -page : page), 0,
                        static_cast<int>(order_.size()) - 1));
        return true;
    default:
        break;
    }
    const bool leaves =
        !held && ((key == Qt::Key_Up && edges % 2 == 1) || (key == Qt::Key_Down && edges >= 2));
    if (leaves) {
        goTo(current_ + (key == Qt::Key_Up ? -1 : 1));
    }
    return leaves;
}

bool DialogueModel::pressInCompletions(int key) {
    const int count = static_cast<int>(offered_.size());
    if (count == 0) {
        return false;
    }
    if (key == Qt::Key_Down || key == Qt::Key_Up) {
        completion_ = key == Qt::Key_Down ? (completion_ + 1) % count
                                          : (std::max(completion_, 0) + count - 1) % count;
        Q_EMIT completed();
    } else if (key == Qt::Key_Escape) {
        showCompletions({}, false);
    } else if (completion_ >= 0 &&
               (key == Qt::Key_Tab || (key == Qt::Key_Return && field_ != Speech))) {
        complete(completion_);
    } else {
        return false;
    }
    return true;
}

bool DialogueModel::pressWithControl(QKeyCombination keys) {
    const auto is = [&](QKeySequence::StandardKey standard) {
        return QKeySequence::keyBindings(standard).contains(QKeySequence(keys));
    };
    if (const bool redoes = is(QKeySequence::Redo) || keys == (Qt::CTRL | Qt::Key_Y);
        redoes || is(QKeySequence::Undo)) {
        showCompletions({}, false);
        redoes ? document().undoStack().redo() : document().undoStack().undo();
        refreshNow();
        beginDrag();
        goTo(current_);
    } else if (keys == (Qt::CTRL | Qt::Key_Return)) {
        addChoice();
    } else if (keys == (Qt::ALT | Qt::Key_Up) || keys == (Qt::ALT | Qt::Key_Down)) {
        moveRow(keys.key() == Qt::Key_Up ? -1 : 1);
    } else if (keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_K)) {
        removeRow();
    } else if (keys == (Qt::CTRL | Qt::Key_Home) || keys == (Qt::CTRL | Qt::Key_End)) {
        goTo(keys.key() == Qt::Key_Home ? 0 : static_cast<int>(order_.size()) - 1);
    } else if (keys == (Qt::CTRL | Qt::Key_J)) {
        followJump();
    } else {
        return is(QKeySequence::Paste) && field_ == Speech && paste();
    }
    return true;
}

bool DialogueModel::eraseBackwards() {
    const QString speaker = textIn(Speaker);
    const QString speech = textIn(Speech);
    const Json& said = flow()[row()];
    if (!speech.isEmpty() && joinWithAbove(current_)) {
        return true;
    }
    if (!speaker.isEmpty()) {
        // What was taken for a speaker may have been the start of a sentence.
        restructure(
            "take the speaker back",
            [&](Manuscript& script) {
                script.set(row(), "speaker", "");
                script.set(row(), "text", (speaker + ": " + speech).toStdString());
                return row();
            },
            static_cast<int>(speaker.size()) + 2);
    } else if (speech.isEmpty() && order_.size() > 1 && !said.contains("choices") &&
               !said.contains("action") && !said.contains("condition")) {
        removeRow();
    }
    return true;
}

bool DialogueModel::joinWithAbove(int row) {
    if (row < 1 || row >= std::ssize(order_) ||
        !Manuscript::canJoin(flow(), order_[row - 1], order_[row])) {
        return false;
    }
    const Row second = order_[row];
    const auto seam = static_cast<int>(qt(textOf(flow()[order_[row - 1]], "text")).size());
    restructure("join two lines", [&](Manuscript& script) { return script.join(second); }, seam);
    return true;
}

void DialogueModel::breakLine(int cursor) {
    const QString speech = textIn(Speech);
    const Row here = row();
    if (here.isChoice() && speech.isEmpty()) {
        return restructure("add a line", [&](Manuscript& script) { return script.unnest(here); });
    }
    const Row next = here.isChoice() ? Row{here.line, here.choice + 1} : Row{here.line + 1};
    if (cursor == 0 && !speech.isEmpty()) {
        return restructure("add a line", [&](Manuscript& script) { return script.insert(here); });
    }
    restructure(
        here.isChoice() ? "add a choice" : "add a line",
        [&](Manuscript& script) {
            return cursor < speech.size()
                       ? script.split(here, speech.left(cursor).trimmed().toStdString(),
                                      speech.mid(cursor).trimmed().toStdString())
                       : script.insert(next);
        },
        0);
}

bool DialogueModel::paste() {
    const QString text = QGuiApplication::clipboard()->text().trimmed();
    const bool isScript =
        text.contains('\n') || text.contains('\r') ||
        (textIn(Speech).isEmpty() && !row().isChoice() && dialogue::speechIn(text.toStdString()));
    if (isScript) {
        restructure("paste lines",
                    [&](Manuscript& script) { return script.paste(row(), text.toStdString()); });
    }
    return isScript;
}

void DialogueModel::tab(int step) {
    const int field = field_ + step;
    if (field >= (row().isChoice() ? Speech : Speaker) && field <= Jump) {
        Q_EMIT cursorMoved(current_, field, -1);
    } else {
        goTo(std::clamp(current_ + step, 0, static_cast<int>(order_.size()) - 1));
    }
}

} // namespace playbench::editor::ui
