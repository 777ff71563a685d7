// Debian's Qt is built without TSan, which therefore cannot see the order that Qt keeps between
// threads. The 'threads' preset links these in front of Qt's own functions. They state what Qt
// promises and no more, so that races in our code still show.

#include <QFutureWatcher>
#include <QThreadPool>

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>
#include <memory>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): TSan names them.
extern "C" void __tsan_acquire(void* address);
extern "C" void __tsan_release(void* address);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

using Job = std::function<void()>;

template <class Signature>
Signature* ownOfQt(const char* symbol) {
    return reinterpret_cast<Signature*>(dlsym(RTLD_NEXT, symbol));
}

/// A job comes after whatever started it, and before the end of a wait for its pool.
struct OrderedJob {
    QThreadPool* pool;
    Job job;

    void operator()() {
        __tsan_acquire(this);
        std::exchange(job, {})();
        __tsan_release(pool);
    }
};

Job ordered(QThreadPool* pool, Job job) {
    // Qt only moves the result, so its target keeps this address.
    Job whole = OrderedJob{pool, std::move(job)};
    __tsan_release(whole.target<OrderedJob>());
    return whole;
}

/// An address that all copies of a future share, and that is no lock's.
void* endOf(const QFutureInterfaceBase& future) {
    return &future.mutex() + 1;
}

} // namespace

void QThreadPool::start(Job functionToRun, int priority) {
    ownOfQt<void(QThreadPool*, Job, int)>("_ZN11QThreadPool5startESt8functionIFvvEEi")(
        this, ordered(this, std::move(functionToRun)), priority);
}

bool QThreadPool::tryStart(Job functionToRun) {
    return ownOfQt<bool(QThreadPool*, Job)>("_ZN11QThreadPool8tryStartESt8functionIFvvEE")(
        this, ordered(this, std::move(functionToRun)));
}

void QThreadPool::start(QRunnable* runnable, int priority) {
    const auto run = [runnable] {
        const std::unique_ptr<QRunnable> owned(runnable->autoDelete() ? runnable : nullptr);
        runnable->run();
    };
    start(run, priority);
}

bool QThreadPool::waitForDone(int msecs) {
    const bool isDone =
        ownOfQt<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi")(this, msecs);
    __tsan_acquire(this);
    return isDone;
}

void QFutureInterfaceBase::reportFinished() {
    __tsan_release(endOf(*this));
    ownOfQt<void(QFutureInterfaceBase*)>("_ZN20QFutureInterfaceBase14reportFinishedEv")(this);
}

void QFutureInterfaceBase::waitForFinished() {
    ownOfQt<void(QFutureInterfaceBase*)>("_ZN20QFutureInterfaceBase15waitForFinishedEv")(this);
    __tsan_acquire(endOf(*this));
}

bool QFutureInterfaceBase::derefT() const noexcept {
    __tsan_release(endOf(*this));
    const bool isShared =
        ownOfQt<bool(const QFutureInterfaceBase*)>("_ZNK20QFutureInterfaceBase6derefTEv")(this);
    __tsan_acquire(endOf(*this));
    return isShared;
}

bool QFutureWatcherBase::event(QEvent* event) {
    __tsan_acquire(endOf(futureInterface()));
    return ownOfQt<bool(QObject*, QEvent*)>("_ZN18QFutureWatcherBase5eventEP6QEvent")(this, event);
}

/// QProcess starts a child that shares its memory, at which TSan aborts. This one is forked
/// instead.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int clone(int (*run)(void*), void* /*stack*/, int /*flags*/, void* argument,
                     ...) noexcept {
    const pid_t child = fork();
    if (child == 0) {
        _exit(run(argument));
    }
    va_list rest;
    va_start(rest, argument);
    *va_arg(rest, int*) = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
    va_end(rest);
    return child;
}
