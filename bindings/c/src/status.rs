//! How a call ends, and the message that says why.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. For any but `FMC_STATUS_OK`, `fmc_last_error` has a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum FmcStatus {
    /// It worked.
    Ok = 0,
    /// A pointer was null.
    Null = 1,
    /// The handle was freed, was never made, or is of another kind.
    Stale = 2,
    /// An array has the wrong length, or an index lies outside one.
    Length = 3,
    /// A value was refused, such as a bad setting, an unknown unit or a damaged save.
    Invalid = 4,
    /// A bug in Formicary. The handle can now only be freed; all others go on working.
    Panic = 5,
}

/// Boxed, so that a call that works passes no more than a word around.
pub struct Failure(Box<(FmcStatus, String)>);

pub type Result<T> = std::result::Result<T, Failure>;

impl FmcStatus {
    #[cold]
    pub(crate) fn because(self, message: impl ToString) -> Failure {
        Failure(Box::new((self, message.to_string())))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        FmcStatus::Invalid.because(error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and lets no panic out.
#[inline]
pub fn guard(body: impl FnOnce() -> Result<()>) -> FmcStatus {
    // An object that a panic left half changed is never used again, since its slot is marked as spoilt.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => FmcStatus::Ok,
        Ok(Err(failure)) => record(failure),
        Err(panic) => record(explain(panic.as_ref())),
    }
}

#[cold]
fn explain(panic: &(dyn Any + Send)) -> Failure {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
    FmcStatus::Panic.because(format_args!("a bug in Formicary: {cause}"))
}

#[cold]
fn record(Failure(failure): Failure) -> FmcStatus {
    let (status, message) = *failure;
    // A message may quote a name from JSON, which can hold a zero.
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A game may still call from a destructor, after this thread's storage has gone.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

/// Why this thread's latest failed call failed. Never null; it lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn fmc_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
