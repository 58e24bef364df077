#pragma once

#include <QObject>
#include <list>
#include <thread>

#include "core/base/progress.h"

namespace sonde {

// Runs long work off the interface thread. It is also the one place where the window catches errors.
class Jobs : public QObject {
    Q_OBJECT

public:
    // What is left to do on the interface thread, once the work has ended without being cancelled.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(const Progress&)>;

    using QObject::QObject;
    ~Jobs() override;

    // The returned handle cancels this job alone.
    std::stop_source start(const QString& title, Work work);
    void cancel_all();
    [[nodiscard]] bool is_busy() const { return !running_.empty(); }

    // Runs the step at once, and reports its failure instead of throwing. True if it succeeded.
    bool attempt(const std::function<void()>& step);

signals:
    void advanced(const QString& stage, double fraction);
    void ended();
    void noted(const QString& text);
    void failed(const QString& text);

private:
    std::list<std::jthread> running_;
};

}  // namespace sonde
