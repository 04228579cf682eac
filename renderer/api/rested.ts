import { useEffect, useState } from 'react';

const REST_MS = 300;

/** The last value that stayed for a moment. A search for a whole passage is too slow to make at every keystroke. */
export function useRested(value: string): string {
  const [rested, setRested] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), REST_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}
