//! Checks C's pointers and turns them into references. The crate's contract holds for each.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, FmcStatus, Result};

thread_local! {
    static LAST_TEXT: RefCell<CString> = RefCell::default();
}

#[cold]
fn null(name: &str) -> Failure {
    FmcStatus::Null.because(format_args!("`{name}` is null"))
}

#[inline]
pub unsafe fn input<'a, T>(name: &str, item: *const T) -> Result<&'a T> {
    unsafe { item.as_ref() }.ok_or_else(|| null(name))
}

/// Taken before the work, so that a call which cannot answer changes nothing.
#[inline]
pub unsafe fn output<'a, T>(name: &str, item: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    unsafe { item.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null(name))
}

#[inline]
pub unsafe fn inputs<'a, T>(name: &str, items: *const T, length: usize) -> Result<&'a [T]> {
    check_array(name, items, length)?;
    Ok(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(items, length) } })
}

#[inline]
pub unsafe fn outputs<'a, T>(
    name: &str,
    items: *mut T,
    length: usize,
) -> Result<&'a mut [MaybeUninit<T>]> {
    check_array(name, items, length)?;
    if length == 0 {
        return Ok(&mut []);
    }
    Ok(unsafe { std::slice::from_raw_parts_mut(items.cast(), length) })
}

#[inline]
fn check_array<T>(name: &str, items: *const T, length: usize) -> Result<()> {
    if length > isize::MAX as usize / size_of::<T>() {
        let problem = format_args!("`{name}` cannot have {} items", length as isize);
        return Err(FmcStatus::Length.because(problem));
    }
    if items.is_null() && length > 0 { Err(null(name)) } else { Ok(()) }
}

pub unsafe fn input_text<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    let refuse = |error| FmcStatus::Invalid.because(format_args!("`{name}` is not UTF-8: {error}"));
    unsafe { CStr::from_ptr(text) }.to_str().map_err(refuse)
}

pub unsafe fn input_settings<T: serde::de::DeserializeOwned>(json: *const c_char) -> Result<T> {
    let json = unsafe { input_text("settings", json) }?.trim_start_matches('\u{feff}');
    let refuse = |error| FmcStatus::Invalid.because(format_args!("the settings' JSON: {error}"));
    serde_json::from_str(json).map_err(refuse)
}

/// Lends C the text that `write` makes, until this thread's next.
pub unsafe fn output_text(
    text: *mut *const c_char,
    write: impl FnOnce() -> Result<String>,
) -> Result<()> {
    let text = unsafe { output("text", text) }?;
    let owned = CString::new(write()?)?;
    text.write(LAST_TEXT.try_with(|last| {
        last.replace(owned);
        last.borrow().as_ptr()
    })?);
    Ok(())
}
